/** In CSS pixels, from the picture's top left corner. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A screenshot, and where the widgets that differ stand in it. */
export interface Shot {
  /** A WebP image in Base64. */
  image: string;
  width: number;
  height: number;
  boxes: Box[];
}

/** What both builds looked like after a finding's last step. A build that is not live, or has hung, gives none. */
export interface Shots {
  golden?: Shot;
  candidate?: Shot;
}
