"""The tries that promise nothing and take nothing for granted: whatever happens is the answer."""

INVITATIONS = {
    "Conway’s Life": ["Draw a short line and press Play, then try a longer one."],
    "Day & Night": ["Draw a large solid patch, then rub out a few squares inside it."],
    "Seeds": ["Draw a pair of squares side by side and press Step a few times."],
    "Diamoeba": ["Rub a notch out of a diamond’s corner and see whether it grows back."],
    "Gnarl": [
        "Press Clear, draw one square and press Step again and again.",
        "Start from a pair of squares that touch at a corner.",
    ],
    "Walled Cities": ["Rub out a stretch of wall and watch what the city does."],
    "H-Trees": ["Start from a short line instead of one square."],
    "2x2": ["Draw a bar as thick as a block, and try different lengths."],
    "Morley": ["Draw a few squares in the path of a glider."],
    "34 Life": ["Add a pattern from Life and see whether it still works."],
    "Coagulations": ["Draw a solid lump in the froth and see whether it lasts."],
    "DryLife": ["Add a pattern from Life and see whether it notices the change."],
    "DotLife": ["Draw single squares around a blinker, closer and closer."],
    "Rule 30": ["Press Clear and draw a pair of squares instead of one."],
    "Rule 110": ["Use Grid + to give the particles more room."],
    "Rule 60": ["Press Clear and draw a short line instead of one square."],
}
