import type { Page } from '@playwright/test';
import { shortHash } from '../../model/hash.ts';

/** The generic families, and the installed ones that style sheets name most. */
const FAMILIES =
  'serif,sans-serif,monospace,system-ui,Arial,Helvetica,Helvetica Neue,Segoe UI,Roboto,Verdana,Tahoma,Georgia,Times New Roman,Courier New';

const SAMPLE = 'Sphinx of black quartz, 0123456789. Жук Ωμέγα 日本語 שלום مرحبا';

/** Equal on machines whose fonts give a text the same size. */
export async function fontsOf(page: Page): Promise<string> {
  const sizes = await page.evaluate(
    ([families, sample]) => {
      const canvas = new OffscreenCanvas(1, 1).getContext('2d');
      return families.split(',').map((family) => {
        if (canvas) canvas.font = `16px ${family}`;
        const size = canvas?.measureText(sample);
        return [size?.width, size?.fontBoundingBoxAscent];
      });
    },
    [FAMILIES, SAMPLE] as const,
  );
  return shortHash(String(sizes));
}
