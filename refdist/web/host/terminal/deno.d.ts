// The little of Deno's API that this folder uses.

declare namespace Deno {
  interface FileInfo {
    isFile: boolean;
    isDirectory: boolean;
    size: number;
    mtime: Date | null;
  }
  interface FsFile {
    readSync(into: Uint8Array): number | null;
    seekSync(offset: number, whence: SeekMode): number;
    close(): void;
  }
  enum SeekMode {
    Start = 0,
  }
  const build: { os: string };
  const stdin: { readable: ReadableStream<Uint8Array> };
  const stdout: { writeSync(bytes: Uint8Array): number };
  const stderr: typeof stdout;
  function exit(): never;
  function openSync(path: string): FsFile;
  function statSync(path: string): FileInfo;
  function realPathSync(path: string): string;
  function readDirSync(path: string): Iterable<{ name: string; isFile: boolean; isDirectory: boolean }>;
}

declare module "node:zlib" {
  interface Decompressor extends AsyncIterable<Uint8Array<ArrayBuffer>> {
    /** How much of its input it has used. */
    readonly bytesWritten: number;
    end(bytes: Uint8Array): void;
    destroy(error: Error): void;
  }
  function createGunzip(options: { chunkSize: number }): Decompressor;
  function createZstdDecompress(options: { chunkSize: number }): Decompressor;
}

declare module "node:stream" {
  function pipeline<Last>(source: AsyncIterable<Uint8Array>, last: Last, onEnd: () => void): Last;
}
