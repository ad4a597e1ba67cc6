#include <fmt/format.h>
#include <png.h>

#include "io/fixtures.hpp"

namespace gridtour::io {
namespace {

using namespace std::string_view_literals;

struct PngKind {
  int colour = PNG_COLOR_TYPE_GRAY;
  int depth = 8;
  int interlace = PNG_INTERLACE_NONE;
};

/// The file claims linear gamma, which a reader must not apply.
std::string encoded_png(int width, int height, std::vector<png_byte> samples, PngKind kind = {}) {
  std::string bytes;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto append = [](png_structp writer, png_bytep data, std::size_t size) {
    static_cast<std::string*>(png_get_io_ptr(writer))->append(data, data + size);
  };
  png_set_write_fn(png, &bytes, append, [](png_structp) {});
  png_set_IHDR(png, info, width, height, kind.depth, kind.colour, kind.interlace, 0, 0);
  png_set_gAMA(png, info, 1);
  const png_color white_then_black[] = {{255, 255, 255}, {0, 0, 0}};
  if (kind.colour == PNG_COLOR_TYPE_PALETTE) png_set_PLTE(png, info, white_then_black, 2);
  std::vector<png_bytep> rows(height);
  for (int y = 0; y < height; ++y) rows[y] = &samples[samples.size() / height * y];
  png_set_rows(png, info, rows.data());
  png_write_png(png, info, PNG_TRANSFORM_PACKING, nullptr);
  png_destroy_write_struct(&png, &info);
  return bytes;
}

class PictureFiles : public FileTest {
 protected:
  static std::string settings(std::string_view changed = "negate: 0\nfree_thresh: 0.196\n",
                              std::string_view yaw = "0") {
    return fmt::format("image: picture\nresolution: 0.5\norigin: [-2, 1, {}]\n{}{}", yaw,
                       "occupied_thresh: 0.65\n", changed);
  }
};

TEST_F(PictureFiles, EveryKindOfPictureGivesOneMap) {
  for (const std::string& bytes : {
           std::string("P2 # plain\n3 1#one row\n255\n255 127 128"),
           std::string("P5\n3 1\n15\n\x0A\x07\x09"),
           std::string("P5 3 1 1000\n\x03\xE8\x00\xFF\x02\x00"sv),
           std::string("P3 3 1 9 0 9 0 9 0 0 9 9 9"),
           encoded_png(3, 1, {255, 127, 128}),
           encoded_png(3, 1, {1, 0, 1}, {.depth = 1}),
           encoded_png(3, 1, {255, 0, 127, 255, 128, 0}, {.depth = 16}),
           encoded_png(3, 1, {0, 1, 0}, {.colour = PNG_COLOR_TYPE_PALETTE, .depth = 2}),
           encoded_png(3, 1, {0, 0, 0, 255, 255, 255}, {.colour = PNG_COLOR_TYPE_GRAY_ALPHA}),
       }) {
    const Job job = read("m.png", bytes);
    EXPECT_EQ(drawing_of(job), ".#.") << testing::PrintToString(bytes);
    EXPECT_EQ(job.map->data().default_moves, Moves::eight);
  }
}

TEST_F(PictureFiles, InterlacedPicturesMatchPlainOnes) {
  std::mt19937 random(1);
  for (const int width : {1, 2, 5, 9, 17}) {
    for (const int height : {1, 3, 4, 11}) {
      std::vector<png_byte> greys(static_cast<std::size_t>(width) * height);
      for (png_byte& grey : greys) grey = static_cast<png_byte>(random());
      const std::string interlaced =
          encoded_png(width, height, greys, {.interlace = PNG_INTERLACE_ADAM7});
      EXPECT_EQ(drawing_of(read("a.png", interlaced)),
                drawing_of(read("b.png", encoded_png(width, height, greys))));
    }
  }
}

TEST_F(PictureFiles, DamagedPictures) {
  const std::string png = encoded_png(2, 2, {1, 2, 3, 4});
  EXPECT_TRUE(refuses("m.png", png.substr(0, png.size() - 22), "the PNG picture is damaged"));
  EXPECT_TRUE(refuses("m.png", "GIF89a", "this is not a PNG or PGM"));
  EXPECT_TRUE(refuses("m.pgm", "P5 9000 9000 255 ab", "the picture is cut short"));
  EXPECT_TRUE(refuses("m.pgm", "P5 90000 9000 255 ab", "a 90000 x 9000 map is past the limit"));
  EXPECT_TRUE(refuses("m.pgm", "P2 1 1 9 10", "the pixel 10 is not from 0 to 9"));
  EXPECT_TRUE(refuses("m.pgm", "P2 1 1 0 0", "the largest grey value 0"));
}

TEST_F(PictureFiles, RobotMapModes) {
  write("picture", "P2 6 1 255 0 19 50 100 205 254");
  const Job job = read("m.yaml", settings());
  EXPECT_EQ(drawing_of(job), "###??.");
  EXPECT_EQ(job.map->centre_of({1, 0}), (Point{-1.25, 1.25}));
  EXPECT_TRUE(job.warnings.empty());
  EXPECT_EQ(drawing_of(read("m.yml", settings() + "mode: Scale")), "###??.");
  EXPECT_EQ(drawing_of(read("m.yaml", settings() + "mode: raw")), "..?#??");
  EXPECT_EQ(drawing_of(read("m.yaml", settings("negate: true\nfree_thresh: 0.196"))), "..??##");
}

TEST_F(PictureFiles, RobotMapTakesTransparentPixelsAsUnknown) {
  write("picture", encoded_png(3, 1, {254, 254, 254, 255, 205, 205, 205, 255, 254, 254, 254, 9},
                               {.colour = PNG_COLOR_TYPE_RGBA}));
  EXPECT_EQ(drawing_of(read("m.yaml", settings())), ".??");
  EXPECT_EQ(drawing_of(read("m.yaml", settings() + "mode: scale")), ".??");
}

TEST_F(PictureFiles, RobotMapWarnings) {
  write("picture", "P2 1 1 255 205");
  const Job job = read("m.yaml", settings("negate: 0\nfree_thresh: 0.25", "-nan"));
  EXPECT_EQ(drawing_of(job), ".");
  ASSERT_EQ(job.warnings.size(), 2U);
  EXPECT_TRUE(job.warnings[0].ends_with("m.yaml: the origin's yaw, -nan, is ignored"));
  EXPECT_NE(job.warnings[1].find("(205)"), std::string::npos);
}

TEST_F(PictureFiles, OnlyATrinaryMapHasAGreyForUnmappedSpace) {
  write("picture", "P2 1 1 255 205");
  EXPECT_TRUE(
      read("m.yaml", settings("negate: 0\nfree_thresh: 0.25") + "\nmode: scale").warnings.empty());
}

TEST_F(PictureFiles, WhatNav2ReadsInAnotherWayGetsAWarning) {
  write("picture", "P2 3 1 255 50 128 255");
  EXPECT_TRUE(read("m.yaml", settings()).warnings.empty());
  EXPECT_TRUE(warns(read("m.yaml", settings() + "mode: scale"), "the thresholds (1 cell)"));
  EXPECT_TRUE(warns(read("m.yaml", settings() + "mode: raw"), "the thresholds (1 cell)"));
  write("picture", "P3 2 1 255 0 255 0 0 0 255");
  const Job coloured = read("m.yaml", settings());
  EXPECT_EQ(drawing_of(coloured), "##");
  EXPECT_TRUE(warns(coloured, "weights them, which changes 1 cell"));
}

TEST_F(PictureFiles, ARobotsPictureAloneGetsAWarning) {
  const Job job = read("m.pgm", "P2 3 1 255 254 205 0");
  EXPECT_EQ(drawing_of(job), "..#");
  EXPECT_TRUE(warns(job, ".yaml"));
  EXPECT_TRUE(read("m.pgm", "P2 3 1 255 254 205 90").warnings.empty());
  EXPECT_TRUE(read("m.pgm", "P2 2 1 255 254 0").warnings.empty());
  write("m.yaml", settings());
  EXPECT_TRUE(warns(read("m.pgm", "P2 2 1 255 128 0"), ".yaml"));
}

TEST_F(PictureFiles, RobotMapFaults) {
  EXPECT_TRUE(refuses("m.yaml", settings(), "image: " + (folder() / "picture").string()));
  EXPECT_TRUE(refuses("m.yaml", "image: a\n", "the key resolution is missing"));
  EXPECT_TRUE(refuses("m.yaml", settings("negate: 0\nfree_thresh: 0.7"), "free_thresh is above"));
  EXPECT_TRUE(refuses("m.yaml", settings() + "mode: x", "mode: \"x\""));
  EXPECT_TRUE(refuses("m.yaml", "a: 1\nb: [1,\nc: }", "line 3: not valid YAML"));
  EXPECT_TRUE(refuses("m.yaml", "words", "expected keys"));
}

}  // namespace
}  // namespace gridtour::io
