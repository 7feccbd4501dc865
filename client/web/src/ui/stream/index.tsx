export { OverlayPage } from "./OverlayPage";
export { PreviewPage } from "./PreviewPage";
export { WatchPage } from "./WatchPage";
