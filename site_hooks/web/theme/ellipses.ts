/**
 * Material watches each entry of the table of contents until it comes into view, to give it a tooltip if it is cut short.
 * On a long page that takes time from every frame, and these entries wrap, so they are left unwatched.
 */
export function unwatchContents(): void {
  const { observe } = IntersectionObserver.prototype;
  IntersectionObserver.prototype.observe = function (target) {
    if (!target.matches("[data-md-component=toc] .md-ellipsis")) observe.call(this, target);
  };
}
