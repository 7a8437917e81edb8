import { element, styled } from "../../dom";
import { resolve } from "../../paths";
import { host } from "../../realm/host";
import { askOnPage } from "../../wx/consent";
import { pictureAddress } from "../../wx/network";
import { surfaceOf } from "../canvas";
import { nodeOf } from "../nodes";
import { emit, fill, slot, type Widget } from "./widget";

const FITS: Record<string, string> = { aspectFit: "contain", aspectFill: "cover" };
/** A video that takes more of the page than this is the page, and its poster cannot stand for it. */
const LARGEST_VIDEO = 0.5;

/** A relative address starts at the folder of the component that holds the element. */
export function addressIn(self: HTMLElement, source: unknown): string {
  const text = String(source).trim();
  if (/^([a-z]+:|\/\/)/i.test(text)) return pictureAddress(text);
  return `/${resolve(nodeOf(self).ownerShadowRoot.getHostNode().is, text)}`;
}

const image: Widget = (self, { src, mode }) => {
  const picture = self.shadowRoot?.querySelector("img") ?? new Image();
  const anchored = /top|bottom|center|left|right/.test(mode);
  styled(picture, { objectFit: anchored ? "none" : (FITS[mode] ?? "fill"), objectPosition: anchored ? mode : "" });
  const address = src ? addressIn(self, src) : null;
  if (address === picture.getAttribute("src")) return;
  // WeChat draws nothing for a picture that is missing.
  fill(self);
  if (!address) return;
  picture.src = address;
  fill(self, picture);
  host.clock.hold(picture.decode()).then(
    () => {
      const { naturalWidth: width, naturalHeight: height } = picture;
      emit(self, "load", { width, height });
    },
    () => {
      if (picture.getAttribute("src") !== address) return;
      picture.hidden = true;
      emit(self, "error", { errMsg: `${src} could not be loaded` });
    },
  );
  picture.hidden = false;
};

/** Marks a component that we cannot draw. The turn is excluded if it takes more than this share of the screen. */
function standIn(self: HTMLElement, largest = 0): void {
  self.dataset.standInUpTo = String(largest);
}

const lacking: Widget = (self) => {
  standIn(self);
  fill(self, element("stand-in"), slot());
};

const video: Widget = (self, { poster }) => {
  standIn(self, LARGEST_VIDEO);
  const backgroundImage = poster ? `url(${JSON.stringify(addressIn(self, poster))})` : "";
  fill(self, styled(element("video", element("play")), { backgroundImage }), slot());
};

const LACKING = [
  "web-view",
  "list-builder",
  "grid-builder",
  "map",
  "live-player",
  "live-pusher",
  "voip-room",
  "xr-scene",
  "channel-live",
  "channel-video",
  "store-home",
  "store-product",
];

export const mediaWidgets: Record<string, Widget> = {
  ...Object.fromEntries(LACKING.map((tag) => [tag, lacking])),
  image,
  "cover-image": image,
  video,
  canvas: (self) => fill(self, surfaceOf(self), slot()),
  camera(self, properties) {
    askOnPage("scope.camera", "camera").then(() => lacking(self, properties));
  },
};
