/** Hands a file to the browser's downloads. */
export function saveFile(name: string, extension: string, content: Blob): void {
  const now = new Date();
  const day = new Date(+now - now.getTimezoneOffset() * 60_000).toJSON().slice(0, 10);
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  anchor.download = `${name || "Game"} ${day}.${extension}`;
  anchor.click();
  // Safari reads the address some time after the click.
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}
