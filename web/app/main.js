import { byId, fill } from "./dom.js";
import { reader } from "./engine/reader.js";
import { editorView } from "./floor/editor.js";
import { followProject } from "./navigation.js";
import { settingsView } from "./settings/settings_view.js";
import { update } from "./store.js";
import { showFrame } from "./views/frame.js";
import { planBar } from "./views/plan_bar.js";
import { resultView } from "./views/result_view.js";
import { rowsView } from "./views/rows_view.js";
import { showStart } from "./views/start_view.js";
import { plainTextOf } from "./wording.js";

async function begin() {
  update({ description: await reader.ask("describe", {}, []) });
  fill(byId("settings"), ...settingsView());
  fill(byId("plan-bar"), ...planBar());
  fill(byId("floor-pane"), editorView(), rowsView());
  fill(byId("plan-pane"), ...resultView());
  await followProject();
  showFrame();
  showStart();
}

begin().catch((error) => {
  byId("loading").textContent =
    `gridtour cannot start here. It needs Chrome, Edge, Firefox or Safari of 2024 or later. ${plainTextOf(error)}`;
});
