/**
 * A ref for a button that its own press removes, such as a fix. The focus would fall back to the top of
 * the page; this hands it to the step that the button stood in, or else to the nearest part that is left.
 */
export function keepFocusNear(button: HTMLElement | null): () => void {
  return () => {
    if (!button || document.activeElement !== button) return;
    const around: HTMLElement[] = [];
    for (let part = button.parentElement; part; part = part.parentElement) around.push(part);
    queueMicrotask(() => {
      const left = around.find((part) => part.isConnected);
      if (!left || document.activeElement !== document.body) return;
      const heir = left.closest('[data-row]')?.querySelector<HTMLElement>('[data-main]') ?? left;
      if (!heir.hasAttribute('tabindex')) heir.tabIndex = -1;
      heir.focus({ preventScroll: true });
    });
  };
}
