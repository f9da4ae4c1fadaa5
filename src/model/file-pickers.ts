/**
 * Makes the file system pickers ask as a file input does, and save as a download, since no automation can answer their
 * dialogs. The handles are real ones, in the origin's private file system. Specs hold this source, so it stands alone.
 */
export function answerFilePickers(realm = window): void {
  if (!('showOpenFilePicker' in realm)) return;
  const handleTo = async (name = '', content = new Blob()): Promise<FileSystemFileHandle> => {
    const root = await realm.navigator.storage.getDirectory();
    const folder = await root.getDirectoryHandle('picked', { create: true });
    const handle = await folder.getFileHandle(name, { create: true });
    const open = handle.createWritable.bind(handle);
    await content.stream().pipeTo(await open());
    const createWritable = async (options = {}): Promise<FileSystemWritableFileStream> => {
      const stream = await open(options);
      const close = stream.close.bind(stream);
      const download = async (): Promise<void> => {
        await close();
        const href = URL.createObjectURL(await handle.getFile());
        Object.assign(realm.document.createElement('a'), { href, download: name }).click();
      };
      const [write, seek, truncate] = [
        stream.write.bind(stream),
        stream.seek.bind(stream),
        stream.truncate.bind(stream),
      ];
      return Object.assign(new WritableStream({ write, close: download }), { write, seek, truncate, close: download });
    };
    return Object.assign(handle, { createWritable });
  };
  Object.assign(realm, {
    async showOpenFilePicker({ types = [{ accept: {} }] } = {}): Promise<FileSystemFileHandle[]> {
      const accept = types.flatMap((type) => Object.entries(type.accept ?? {}).flat(2)).join();
      const input = Object.assign(realm.document.createElement('input'), { type: 'file', accept });
      await new Promise((chosen) => {
        input.onchange = chosen;
        input.click();
      });
      return Promise.all(Array.from(input.files ?? [], (file) => handleTo(file.name, file)));
    },
    showSaveFilePicker: ({ suggestedName = 'saved' } = {}): Promise<FileSystemFileHandle> => handleTo(suggestedName),
  });
}
