#include <gridtour/limits.hpp>

#include "io/fixtures.hpp"

namespace gridtour::io {
namespace {

using namespace std::string_view_literals;
using MapFiles = FileTest;

TEST_F(MapFiles, TextMapLetters) {
  const Job job = read("floor.TXT", "S.#*\n*7DE\n");
  EXPECT_EQ(drawing_of(job), "..#./....");
  EXPECT_EQ(job.start, place_at(0, 0));
  EXPECT_EQ(job.end.place, place_at(3, 1));
  EXPECT_EQ(job.depots, std::vector{place_at(2, 1)});
  EXPECT_EQ(positions_of(job), (std::vector<Position>{{3, 0}, {0, 1}}));
  EXPECT_EQ(job.map->cost({1, 1}), 7);
  EXPECT_EQ(job.map->cost({3, 1}), 1);
  EXPECT_TRUE(job.source.ends_with("floor.TXT"));
}

TEST_F(MapFiles, TextMapAsPeopleSaveIt) {
  for (const char* text : {"\xEF\xBB\xBFS#\r\n.*\r\n", "\ns#  \n.*\n\n \n", "S#\r.*"}) {
    const Job job = read("m.txt", text);
    EXPECT_EQ(drawing_of(job), ".#/..") << text;
    EXPECT_EQ(job.start, place_at(0, 0)) << text;
  }
}

TEST_F(MapFiles, TextMapFaults) {
  EXPECT_TRUE(refuses("m.txt", "\n", "the map is empty"));
  EXPECT_TRUE(refuses("m.txt", "..\n.é\n", "line 2: \"é\" in column 2"));
  EXPECT_TRUE(refuses("m.txt", "S.\n.S\n", "line 2: a second S"));
  EXPECT_TRUE(refuses("m.txt", "EE\n", "line 1: a second E"));
  EXPECT_TRUE(refuses("m.txt", "\n...\n..\n", "line 3: the row has 2 cells"));
  EXPECT_TRUE(refuses("m.txt", "..\n\n..\n", "line 2: the row is empty"));
  EXPECT_TRUE(refuses("m.txt", std::string(limits::kMapSide + 1, '.'), "line 1: a 1000001 x 1"));
}

TEST_F(MapFiles, FilesThatAreNotText) {
  EXPECT_TRUE(refuses("m.txt", "..\n.\xE9\n", "line 2: this is not UTF-8"));
  EXPECT_TRUE(refuses("m.txt", "S\0*\0"sv, "line 1: this is not UTF-8"));
  EXPECT_TRUE(refuses("m.txt", "..", "`encoding`: \"morse\"", {.encoding = "morse"}));
  EXPECT_EQ(drawing_of(read("m.txt", "\xFF\xFE.\0#\0"sv, {.encoding = "utf-16"})), ".#");
  EXPECT_TRUE(refuses("m.xlsx", "", "this is no workbook"));
  EXPECT_TRUE(refuses("m.csv", "PK\x03\x04", "this is a workbook"));
  EXPECT_TRUE(refuses("m.dat", "?", "the format is not known"));
  EXPECT_EQ(drawing_of(read("m.dat", ".#", {.format = Format::text})), ".#");
  EXPECT_TRUE(fails_with([&] { read_job(folder() / "lost.txt"); }, "lost.txt: cannot be read"));
  EXPECT_TRUE(fails_with([&] { read_job(folder(), {.format = Format::text}); }, "cannot be read"));
}

TEST_F(MapFiles, MovingAi) {
  const std::string header = "type octile\nheight 2\nwidth 4\nmap\n";
  const Job job = read("m.map", header + ".GS@\nOTW.\n");
  EXPECT_EQ(drawing_of(job), "...#/###.");
  EXPECT_EQ(job.map->data().default_moves, Moves::eight);
  EXPECT_FALSE(job.start);
  EXPECT_TRUE(refuses("m.map", header + "....\n", "line 5: the map ends after 1 rows"));
  EXPECT_TRUE(refuses("m.map", header + "....\n...\n", "line 6: the row has 3 cells"));
  EXPECT_TRUE(refuses("m.map", header + "....\n....\n....", "line 7: there are more rows"));
  EXPECT_TRUE(refuses("m.map", header + "..x.\n", "line 5: column 3"));
  EXPECT_TRUE(refuses("m.map", "height 20000\nwidth 20000\nmap\n", "line 3: a 20000 x 20000"));
}

TEST_F(MapFiles, LayoutBinsAndSides) {
  const Job job = read("f.csv", "Start,,.,DEPOT\n,A,b : s,(door)\n#,a,,END\n");
  EXPECT_EQ(drawing_of(job), "..../.##./##..");
  EXPECT_EQ(job.start, place_at(0, 0));
  EXPECT_EQ(job.end.place, place_at(3, 2));
  EXPECT_EQ(job.depots, std::vector{place_at(3, 0)});
  EXPECT_EQ(job.map->find_bin("A")->cells, (std::vector<Cell>{{1, 1}, {1, 2}}));
  EXPECT_EQ(job.map->find_bin("A")->stands, (std::vector<Cell>{{1, 0}, {0, 1}, {2, 2}}));
  EXPECT_EQ(job.map->find_bin("B")->stands, (std::vector<Cell>{{2, 2}}));
  EXPECT_EQ(job.map->find_bin("depot")->stands, (std::vector<Cell>{{3, 0}}));
}

TEST_F(MapFiles, LayoutAsSpreadsheetsSaveIt) {
  for (const char* text : {"A,,\n\n,,#\n", "A;;\r\n;;\r\n;;#\r\n\r\n", "A\t\t\n\n\t\t#",
                           "sep=;\n\"A\"\n\n(a, b, c, d);;#\n"}) {
    EXPECT_EQ(drawing_of(read("f.csv", text)), "#../.../..#") << text;
  }
  EXPECT_EQ(drawing_of(read("f.csv", ",\nA,\n,\n")), "../#./..");
}

TEST_F(MapFiles, ATitleAboveALayoutGetsAWarning) {
  EXPECT_EQ(read("f.csv", "Hall 2,\nSTART,A\n").warnings.size(), 1U);
  EXPECT_TRUE(read("f.csv", "A 2,B 2\nSTART,\n").warnings.empty());
}

TEST_F(MapFiles, BinNamesMatchInAnyCaseOfAnyAlphabet) {
  const Job job = read("f.csv", ",Ä1,Полка\u00A0,ΟΔΟΣ\n");
  for (const char* name : {"ä1", " ПОЛКА", "οδος"}) EXPECT_NE(job.map->find_bin(name), nullptr);
  EXPECT_EQ(job.map->find_bin("a1"), nullptr);
}

TEST_F(MapFiles, LayoutFaults) {
  EXPECT_TRUE(refuses("f.csv", "x,y,\n1,2,\n", "this looks like a table of targets"));
  EXPECT_TRUE(
      refuses("f.csv", "Picks,\nOrder,Location\n1,A\n", "this looks like a table of targets"));
  EXPECT_TRUE(refuses("f.csv", "Bin\nA1\nA2\n", "this looks like a table of targets"));
  EXPECT_TRUE(refuses("f.csv", "0,1\n1,0\n", "the table holds nothing but numbers"));
  EXPECT_TRUE(refuses("f.csv", "START,\n,start\n", "line 2: a second START"));
  EXPECT_TRUE(refuses("f.csv", ",\n\"A,\n,B\n", "line 2: a quotation mark is not closed"));
  EXPECT_EQ(drawing_of(read("f.csv", "START,X,Y\n,101,\n")), ".##/.#.");
}

TEST_F(MapFiles, Tiles) {
  const ReadOptions options{.walls = {1, -1}};
  EXPECT_EQ(drawing_of(read("t.csv", "0,1,2,\n-1,0,1.0\n", options)), ".#./#.#");
  EXPECT_EQ(read("t.tsv", "0\t2\n", options).warnings.size(), 1U);
  EXPECT_TRUE(refuses("t.csv", "0,1\n0\n", "line 2: the row has 1 tiles", options));
  EXPECT_TRUE(refuses("t.csv", "0,a\n", "line 1: a tile is \"a\"", options));
  EXPECT_TRUE(refuses("t.csv", "0,1\n", "say which tile", {.format = Format::tiles}));
  EXPECT_TRUE(refuses("t.map", "..\n", "`walls` is for tables", options));
}

TEST_F(MapFiles, AFlippedTileIsTheSameTile) {
  const char* const row = "-2147483647,2147483649,1073741825,536870913,1073741826,-1,-2\n";
  EXPECT_EQ(drawing_of(read("t.csv", row, {.walls = {1}})), "####...");
  EXPECT_EQ(drawing_of(read("t.csv", row, {.walls = {1073741825, -1}})), "..#..#.");
}

TEST_F(MapFiles, ATableWithADepotIsNoLayout) {
  for (const char* text : {"name,x,y\nDepot,0,0\nA,3,4\n", "Stops\n# x;y;name\n0,5;0;Start\n3;4;\n",
                           "Order,Location\n1,START\n1,A1\n"}) {
    EXPECT_TRUE(refuses("f.csv", text, "this looks like a table of targets")) << text;
  }
  EXPECT_EQ(drawing_of(read("f.csv", "X,Y,\n,,START\n1,2,\n")), "##./.../##.");
}

TEST_F(MapFiles, AFileOfAnotherFormatIsNamed) {
  for (const auto& sample :
       {std::pair("\xEF\xBB\xBF{\n \"targets\": []}", "`format=job`"),
        std::pair("NAME : t\nDIMENSION : 2\nEDGE_WEIGHT_TYPE: ATT\n", "`format=tsplib`"),
        std::pair("type octile\r\nheight 1\r\nwidth 1\r\nmap\r\n.\r\n", "`format=movingai`"),
        std::pair("image: m.pgm\nresolution: 1\n", "`format=ros`"),
        std::pair("\x89PNG\r\n", "`format=image`"), std::pair("P2 1 1 255 0", "`format=image`"),
        std::pair("START,,\nA1,A2,\n", "`format=layout`"), std::pair("x,y\n1,2\n", "`targets`")}) {
    for (const char* name : {"m.txt", "m.dat"}) {
      EXPECT_TRUE(fails_with([&] { read(name, sample.first); }, sample.second)) << sample.first;
    }
  }
  EXPECT_TRUE(refuses("m.json", "S.#\n..*\n", "this looks like a text map, not a job file"));
}

TEST_F(MapFiles, StationsOfAMovingAiMapAreFloor) {
  EXPECT_EQ(drawing_of(read("m.map", "type octile\nheight 1\nwidth 4\nmap\nE@Se\n")), ".#..");
}

TEST_F(MapFiles, TilesInATextFile) {
  const ReadOptions options{.walls = {1}};
  for (const char* text : {"0 1 12\n1 0 0\n", " 0  1 12 \r\n 1  0  0 \r\n", "0, 1, 12,\n1, 0, 0",
                           "0\t1\t12\n1\t0\t0\n", "0.0e+00 1.0e+00 1.2e+01\n1.0e+00 0 0\n"}) {
    EXPECT_EQ(drawing_of(read("t.txt", text, options)), ".#./#..") << text;
    EXPECT_TRUE(refuses("t.txt", text, "this is a table of numbers")) << text;
  }
  EXPECT_TRUE(refuses("t.csv", "0 1\n1 0\n", "the table holds nothing but numbers"));
  EXPECT_TRUE(refuses("t.txt", "010\n001\n", "line 1: the row is the one number", options));
  EXPECT_EQ(drawing_of(read("t.txt", "121\n111\n")), ".../...");
}

TEST_F(MapFiles, Boards) {
  const Job field = read_puzzle(Puzzle::battlefield, write("p", "2\n0 1\n9 1\n"));
  EXPECT_EQ(field.start, place_at(0, 1));
  EXPECT_EQ(positions_of(field), (std::vector<Position>{{1, 0}, {1, 1}}));
  EXPECT_EQ(field.options.strategy, Strategy::nearest);
  const Job board = read_puzzle(Puzzle::eighty_six, write("p", "1 2"));
  EXPECT_EQ(board.moves, Moves::diagonal_only);
  EXPECT_EQ(board.options.strategy, Strategy::exact);
  for (const auto& fault : {std::pair("2\n0 9\n1", "line 3: the board ends after 3 of 4"),
                            std::pair("1\n9\n0", "line 3: there are more than 1 x 1"),
                            std::pair("1\n2", "a square is 2"), std::pair("1\n0", "no start"),
                            std::pair("99999 9", "past the limit")}) {
    const auto path = write("p", fault.first);
    EXPECT_TRUE(fails_with([&] { read_puzzle(Puzzle::battlefield, path); }, fault.second));
  }
}

TEST_F(MapFiles, SquirrelGivesRowsFirst) {
  const Job job = read_puzzle(Puzzle::squirrel, write("p", "5, 7, {1,2}, [4,3], {{3,0}, {2,6}}"));
  EXPECT_EQ(job.depots, std::vector{place_at(2, 1)});
  EXPECT_EQ(job.start, place_at(3, 4));
  EXPECT_EQ(positions_of(job), (std::vector<Position>{{0, 3}, {6, 2}}));
  EXPECT_EQ(job.capacity, 1);
  EXPECT_TRUE(job.y_down);
  for (const auto& fault : {std::pair("2 3 0 0 0 0 2 0", "outside the 2 x 3 field"),
                            std::pair("2 3 0 0 0 0 1", "a nut has a row but no column")}) {
    const auto path = write("p", fault.first);
    EXPECT_TRUE(fails_with([&] { read_puzzle(Puzzle::squirrel, path); }, fault.second));
  }
}

}  // namespace
}  // namespace gridtour::io
