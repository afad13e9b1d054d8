const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const server = { command: "morf", args: ["lsp"] };
  client = new LanguageClient("morf", "morf", server, { documentSelector: ["morf"] });
  return client.start();
};

exports.deactivate = () => client?.stop();
