#include "results/report/assets.hpp"

// The assembler's .incbin directive embeds the files, since C++20 has no way of its own.

#define TOURNEY_FILE(path) ".incbin \"" path "\"\n"
#define TOURNEY_EMBED(name, files)                                        \
  asm(".pushsection .rodata\n" #name ":\n" files ".byte 0\n.popsection"); \
  extern "C" [[gnu::visibility(                                           \
      "hidden")]] const char name[]  // NOLINT(bugprone-macro-*,modernize-avoid-c-arrays)

TOURNEY_EMBED(tourney_page, TOURNEY_FILE(PAGE_FOLDER "/page.html"));
TOURNEY_EMBED(tourney_style, TOURNEY_FILE(PAGE_FOLDER "/style.css"));
// clang-format off
TOURNEY_EMBED(tourney_scripts,
              TOURNEY_FILE(VEGA_FOLDER "/vega.js")
              TOURNEY_FILE(VEGA_FOLDER "/vega-lite.js")
              TOURNEY_FILE(PAGE_FOLDER "/elements.js")
              TOURNEY_FILE(PAGE_FOLDER "/charts.js")
              TOURNEY_FILE(PAGE_FOLDER "/runs.js")
              TOURNEY_FILE(PAGE_FOLDER "/main.js"));
// clang-format on

namespace tourney::results {

Assets report_assets() { return {tourney_page, tourney_style, tourney_scripts}; }

}  // namespace tourney::results
