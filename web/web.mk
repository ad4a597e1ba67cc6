# The browser app, and the checks of all JavaScript. The Makefile includes this.

WEB_TOOLS := build-web-tools
WEB_TOOLS_FETCHED := $(WEB_TOOLS)/.fetched
# Emscripten brings its own Node.js and npm.
WITH_WEB_TOOLS := PATH="$(CURDIR)/$(WEB_TOOLS)/emscripten/bin:$$PATH"
NODE_MODULES := node_modules/.package-lock.json
WEB_PACKAGES := $(PYTHON_PACKAGES) cmake ninja-build dpkg-dev libfmt-dev nlohmann-json3-dev libstb-dev
# Ubuntu's package only installs a snap, as for Chromium.
FIREFOX_PACKAGES := $(shell (command -v firefox-esr || command -v firefox || \
	grep -s '^ID.*ubuntu' /etc/os-release) >/dev/null || echo firefox-esr)

.PHONY: web web-packages web-test-build test-web lint-js

web: $(NODE_MODULES) | web-packages
	$(WITH_WEB_TOOLS) emcmake cmake --preset web
	$(WITH_WEB_TOOLS) cmake --build build-web --target gridtour_engine
	python3 web/bundle.py build-web/web $(WEB_TOOLS) build/gridtour.html

web-test-build: web test-build
	@scripts/need $(BROWSER_PACKAGES) $(FIREFOX_PACKAGES)
	cmake --build build --target gridtour_without_clp

test-web: web-test-build
	.venv/bin/pytest tests/app $(ARGS)

lint-js: $(NODE_MODULES)
	$(WITH_WEB_TOOLS) npx biome check --error-on-warnings
	$(WITH_WEB_TOOLS) npx tsc

$(WEB_TOOLS_FETCHED): web/fetch-tools | web-packages
	web/fetch-tools $(WEB_TOOLS)
	@touch $@

$(NODE_MODULES): package-lock.json $(WEB_TOOLS_FETCHED)
	$(WITH_WEB_TOOLS) npm ci --ignore-scripts --no-audit --no-fund

web-packages:
	@scripts/need $(WEB_PACKAGES)
