/** Buttons in a list that is rebuilt, which can fall between a press and its release. */

/**
 * A mouse acts as it presses. A finger may be scrolling, so it acts as it lifts, as keys do.
 * @param {HTMLElement} button
 * @param {() => unknown} action
 */
export function onPress(button, action) {
  button.onmousedown = (event) => event.button === 0 && action();
  button.onclick = (event) => event.detail === 0 && action();
  return button;
}
