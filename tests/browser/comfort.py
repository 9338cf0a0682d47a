"""What would trouble a thumb. Each gives the offenders, so that an empty list passes."""

TOO_SMALL = """(ours) => [...document.querySelectorAll(
  `:is(${ours}):is(button), :is(${ours}) :is(button, input:not(.rb-unseen), .rb-button, .rb-field), .rb-roll a`
)].filter((control) => control.checkVisibility() && Math.min(control.offsetWidth, control.offsetHeight) < 44)
  .map((control) => control.outerHTML)"""

TOO_WIDE = """(width) => [...document.querySelectorAll(":root, .rb-play, .rb-roll, .rb-shown, .rb-bar, .rb-sheet-body")]
  .filter((box) => box.scrollWidth > Math.min(width, box.clientWidth + 1) && !box.matches(".rb-sheet-body .rb-roll"))
  .map((box) => box.className)"""
