export function download(name: string, content: string | Uint8Array): void {
  const link = document.createElement('a');
  link.download = name.replace(/[\\/:*?"<>|]/g, '');
  link.href = URL.createObjectURL(new Blob([content as BlobPart], { type: 'application/octet-stream' }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
