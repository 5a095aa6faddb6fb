"""From a face to SVG: fonts, fitting, layouts, art and templates."""
