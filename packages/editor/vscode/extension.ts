import { window, workspace, type ExtensionContext } from 'vscode';
import { LanguageClient } from 'vscode-languageclient/node';

export async function activate(context: ExtensionContext): Promise<void> {
  const command = workspace.getConfiguration('fray').get('command', 'fray');
  // On Windows npm installs a command as a batch file, which only a shell can start.
  const shell = process.platform === 'win32';
  // A change to a data or level file changes the diagnostics too.
  const fileEvents = workspace.createFileSystemWatcher('**/*.{fray,csv,tsv,txt}');
  const client = new LanguageClient(
    'fray',
    'Fray',
    { command: shell && command.includes(' ') ? `"${command}"` : command, args: ['lsp'], options: { shell } },
    { documentSelector: [{ language: 'fray' }], synchronize: { fileEvents } },
  );
  context.subscriptions.push(fileEvents, client);
  try {
    await client.start();
  } catch {
    void window.showErrorMessage(
      `Could not start "${command} lsp". Install Fray, or give its path in the fray.command setting.`,
    );
  }
}
