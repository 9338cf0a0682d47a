/** The pieces that tables and walkthroughs are both drawn from. */
export { button, iconButton, stepper, toggle, toolButton } from "./buttons.ts";
export type { Die, Face, Needs, Result } from "./data.ts";
export { cardName, cardView, dieView, figure, signed } from "./faces.ts";
export { element } from "./element.ts";
export { icon } from "./icons.ts";
export { lower, raise } from "./layers.ts";
export { readLocal, writeLocal } from "./local-storage.ts";
export { facePad } from "./pad.ts";
export { randomId } from "./random-id.ts";
export { facesView, resultView, sentenceView } from "./result.ts";
export { changeSetting, hasMildWording, mild, settings } from "./settings.ts";
export { copyText, orTell, shareText, tell, topLayer } from "./share.ts";
export { openSheet, type Sheet } from "./sheet.ts";
export { buzz, isDoubleTap } from "./touch.ts";
export { type CurrentGame, currentGame, gameOpening, setCurrentGame } from "./current-game.ts";
