/* For tests that draw text. */
#pragma once

#include <pango/pangocairo.h>

/* Call it before lb_test_init() makes criticals fatal. Under Wine, Pango logs one for each font
 * whose name it cannot read. */
static inline void
lb_test_load_fonts (void)
{
  g_assert_nonnull (pango_cairo_font_map_get_default ());
}
