#include "io/fixtures.hpp"

namespace gridtour::io {
namespace {

class TargetTables : public FileTest {
 protected:
  Job table(std::string_view text, const ReadOptions& options = {}, Job job = {}) {
    read_targets(write("t.csv", text), job, options);
    return job;
  }
  testing::AssertionResult refuses_table(std::string_view text, const std::string& words,
                                         const ReadOptions& options = {}) {
    return fails_with([&] { table(text, options); }, "t.csv: " + words);
  }
};

TEST_F(TargetTables, ManySpellingsGiveOneTable) {
  for (const char* text : {
           "x,y,load,item\n1.5,2,0.5,\"6\"\" nail\"\n3,4,,\n",
           "\xEF\xBB\xBFX ; Y;LOAD;item\r\n1,5;2;0,5;6\" nail\r\n3;4\r\n",
           "item\tload\ty\tx\n6\" nail\t.5\t2\t1,5\n\t\t4\t3",
           "Stops, week 3\n\n,,,\nx,y,load,item,\n1.5,2,0.5,6\" nail,\n,,,\n\n3.0,+4,1,,\n,,\n",
           "sep=;\nx;y;load;item\n1.5;2;0.5;6\" nail\nx;y;load;item\n3;4;1;\n",
       }) {
    const Job job = table(text);
    ASSERT_EQ(positions_of(job), (std::vector<Position>{{1.5, 2}, {3, 4}})) << text;
    EXPECT_EQ(job.targets[0].load, 0.5) << text;
    EXPECT_EQ(job.targets[1].load, 1) << text;
    ASSERT_EQ(job.columns.size(), 1U) << text;
    EXPECT_EQ(job.columns[0].header, "item");
    EXPECT_EQ(job.columns[0].values[0], "6\" nail") << text;
  }
}

TEST_F(TargetTables, RenamedColumnsAndEncodings) {
  const Job job = table("BIN,Location,Name\nA1,north,\"caf\xE9\nnoir\"\n",
                        {.columns = {{"location", "Bin"}}, .encoding = "windows-1252"});
  EXPECT_EQ(job.targets.at(0).location, "A1");
  EXPECT_EQ(job.targets[0].name, "café\nnoir");
  ASSERT_EQ(job.columns.size(), 2U);
  EXPECT_EQ(job.columns[0].values[0], "A1");
  EXPECT_EQ(job.columns[1].values[0], "north");
  EXPECT_EQ(table("x,y\n1,2", {.columns = {{"x", "y"}, {"y", "x"}}}).targets[0].at, Position(2, 1));
}

TEST_F(TargetTables, AColumnThatIsReadCanAlsoGroup) {
  const Job by_name = table("x,y,Name\n1,2,a\n", {}, {.group_by = "NAME"});
  EXPECT_EQ(by_name.columns.at(0).values, std::vector<std::string>{"a"});
  const Job by_role =
      table("Bin\nA\n", {.columns = {{"location", "bin"}}}, {.group_by = "location"});
  EXPECT_EQ(by_role.columns.at(0).header, "location");
}

TEST_F(TargetTables, TheMapDecidesWhatAPlaceIs) {
  const char* const text = "location,x,y,z\nA,1,0,5\n";
  EXPECT_EQ(table(text).targets.at(0).at, Position(1, 0, {5}));
  const Job flat = table(text, {}, read("m.txt", ".."));
  EXPECT_EQ(flat.targets.at(0).at, Position(1, 0));
  EXPECT_EQ(flat.targets[0].name, "A");
  EXPECT_EQ(flat.columns.at(0).header, "z");
  EXPECT_EQ(table(text, {}, read("m.csv", ",A")).targets.at(0).location, "A");
}

TEST_F(TargetTables, RowsOfTotalsAreSkippedWithAWarning) {
  for (const char* text :
       {"name,x,y\na,1,2\nTotal,3,4\nTOTAL,4,6\n", "x,y\n1,2\n3,4\nTotal,6\n",
        "order,location,load\n1,A,1\nSubtotal,,1\n2,B,1\nTotal,,2\n",
        "order,location\n1,A\n1 Total,\n2,B\n2 Count,\nGrand Count,\n",
        "order,x,y\nA,1,2\nA Total,,\nRoom total,1,2\n", "location,load\nA,1\nB,1\nTotal,2\n"}) {
    const Job job = table(text);
    EXPECT_EQ(job.targets.size(), 2U) << text;
    EXPECT_EQ(job.warnings.size(), 1U) << text;
  }
  EXPECT_EQ(table("location\nTotal\n", {}, read("m.csv", ",Total")).targets.size(), 1U);
}

TEST_F(TargetTables, AmbiguousNumbersAreRefused) {
  EXPECT_TRUE(refuses_table("x,y\n\"1,234\",2\n", "line 2: x is \"1,234\""));
  EXPECT_TRUE(refuses_table("x;y\n1.234,5;2\n", "line 2: x is \"1.234,5\""));
  EXPECT_TRUE(refuses_table("x;y\n1.234;2\n0,5;1\n", "line 3: the table has decimal commas"));
  EXPECT_TRUE(refuses_table("x,y\n1,5,2,5\n", "line 2: the row has 4 cells"));
  EXPECT_EQ(table("x;y\n1,234;2\n").targets.at(0).at.x, 1.234);
  EXPECT_EQ(table("x;y\n1.234;2\n").targets.at(0).at.x, 1.234);
}

TEST_F(TargetTables, AWideAndLongTableIsRefusedBeforeItIsRead) {
  std::string text = "x,y";
  for (int column = 0; column < 5000; ++column) text += ",c";
  for (int row = 0; row < 10'000; ++row) text += "\n1,2";
  EXPECT_TRUE(refuses_table(text, "there are more cells to carry through than the limit"));
}

TEST_F(TargetTables, AHeaderMayStandBehindACommentMark) {
  for (const char* text : {"# x,y,name\n1,2,a\n", "//x;y;name\n1;2;a\n", "## name,x,y\na,1,2\n",
                           "# x,y,name\nname,x,y\na,1,2\n", "# name,x,y\nname,x,y\na,1,2\n",
                           "#,x,y,name\n7,1,2,a\n", "sep=|\nx|y|name\n1|2|a\n"}) {
    const Job job = table(text);
    ASSERT_EQ(positions_of(job), (std::vector<Position>{{1, 2}})) << text;
    EXPECT_EQ(job.targets[0].name, "a") << text;
  }
  EXPECT_EQ(table("# order,x,y\n7,1,2\n", {}, {.group_by = "order"}).columns.at(0).header, "order");
}

TEST_F(TargetTables, ACellTooManyIsNotReadInSilence) {
  EXPECT_TRUE(refuses_table("name,x,y,note\nShelf 4,2,1,0,\nDock,3,3,\n", "line 2: the row has 5"));
  EXPECT_TRUE(refuses_table("name,x,y,note\nDock,3,3,\nShelf 4,2,1,0,\n", "line 3: the row has 5"));
  const Job trailing = table("name,x,y,note\na,1,2,b,\nc,3,4,d,\n");
  EXPECT_EQ(positions_of(trailing), (std::vector<Position>{{1, 2}, {3, 4}}));
  EXPECT_TRUE(warns(trailing, "lines 2, 3: there are more cells"));
  EXPECT_TRUE(table("name,x,y\na,1,2,\nc,3,4\n").warnings.empty());
}

TEST_F(TargetTables, DoubtfulLoadsGetAWarning) {
  EXPECT_TRUE(warns(table("location,load\nA,2\nB,\n"), "line 3: the load is empty"));
  const Job pointed = table("x;y;load\n3;4;1.250\n");
  EXPECT_EQ(pointed.targets.at(0).load, 1.25);
  EXPECT_TRUE(warns(pointed, "\"1.250\""));
  EXPECT_TRUE(table("x;y;load\n3;4.5;1.250\n").warnings.empty());
  EXPECT_TRUE(table("x,y,load\n3,4,1.250\n").warnings.empty());
}

TEST_F(TargetTables, TheLastLetterOfAnEncodingWithAccentsIsKept) {
  EXPECT_EQ(table("location\nKho A", {.encoding = "windows-1258"}).targets.at(0).location, "Kho A");
}

TEST_F(TargetTables, Faults) {
  EXPECT_TRUE(refuses_table("\n", "the file is empty"));
  EXPECT_TRUE(refuses_table(R"({"targets": []})", "this looks like a job file, not a table"));
  EXPECT_TRUE(refuses_table("Picks\nBin,Qty\nA,1\n", "line 2: the header must name"));
  EXPECT_TRUE(refuses_table("x,y,X\n", "line 1: two columns are named \"x\""));
  EXPECT_TRUE(refuses_table("x,y\n", "line 1: there is no column", {.columns = {{"load", "kg"}}}));
  EXPECT_TRUE(refuses_table("x,y\n", "`columns`: \"mass\"", {.columns = {{"mass", "kg"}}}));
  EXPECT_TRUE(refuses_table("x,y,n\n1,2,\"a\nb\"\n\n1,\n", "line 5: y is missing"));
  EXPECT_TRUE(refuses_table("x,y\ninf,1\n", "line 2: x is \"inf\""));
  EXPECT_TRUE(refuses_table("location,load\nA,-1\n", "line 2: the load is -1"));
  EXPECT_TRUE(refuses_table("location,n\nA,\"6\" nail\nB,\nC,\"x\"\n", "line 2: a quotation mark"));
  EXPECT_TRUE(refuses_table("location\ncaf\xE9\n", "line 2: this is not UTF-8"));
}

}  // namespace
}  // namespace gridtour::io
