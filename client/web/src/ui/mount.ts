import { type ComponentChild, render } from "preact";

export function mount(page: ComponentChild): void {
  const app = document.getElementById("app");
  app?.replaceChildren();
  if (app) render(page, app);
}
