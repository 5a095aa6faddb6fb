// Puts drawings on pages. The records are those of typesetter.py, as arrays.
// Text arrives as strings, so nothing in it is read as markup.
#let job = json(bytes(sys.inputs.job))

#set document(title: job.title, date: none)
#set page(margin: 0pt)
// With these, a line takes the LINE_HEIGHT of fitting.py in any font.
#set text(top-edge: 0.91em, bottom-edge: -0.25em, fallback: false, overhang: false)
// SVG text in a font that is not there falls back on this one. Without it, it would vanish.
#set text(font: "Source Sans Pro")
#set par(leading: 0pt, linebreaks: "simple")

// Lines come already broken, so they are set in a strip too wide to break them again.
#let strip = 1000mm
#let anchors = (left: (left, 0mm), center: (center, strip / 2), right: (right, strip))

#let icon(svg) = box(
  width: 1.05em,
  height: 1.16em,
  baseline: 0.25em,
  place(left + top, dy: 0.11em, image(bytes(svg), format: "svg", width: 0.9em, height: 0.9em)),
)

#let passage((x, y, anchor, size, families, color, bold-color, spans, _)) = {
  let (alignment, shift) = anchors.at(anchor)
  let body = for (words, look) in spans {
    if look == "" { text(words) }
    else if look == "b" { text(weight: 700, fill: rgb(bold-color), words) }
    else if look == "i" { text(style: "italic", words) }
    else if look == "bi" { text(weight: 700, style: "italic", fill: rgb(bold-color), words) }
    else { icon(words) }
  }
  set text(font: families, size: size * 1pt, fill: rgb(color))
  place(left + top, dx: x * 1mm - shift, dy: y * 1mm, block(width: strip, align(alignment, body)))
}

#let drawings = job.drawings.map((((width, height), svg, passages)) => {
  let size = (width: width * 1mm, height: height * 1mm)
  block(..size, {
    place(image(bytes(svg), format: "svg", fit: "stretch", ..size))
    for each in passages {
      if each.last() { place(rotate(180deg, block(..size, passage(each)))) } else { passage(each) }
    }
  })
})

#for ((width, height), placed, clear) in job.pages {
  let fill = if clear { none } else { white }
  page(width: width * 1mm, height: height * 1mm, fill: fill, for (number, x, y, turn) in placed {
    let drawing = drawings.at(number)
    place(
      dx: x * 1mm - drawing.width / 2,
      dy: y * 1mm - drawing.height / 2,
      if turn == 0 { drawing } else { rotate(turn * 1deg, drawing) },
    )
  })
}
