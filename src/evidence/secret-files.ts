const SECRET_NAMES = [
  /^\.env(?!\.(?:example|sample|template|dist)$)(?:[.-].*|rc)?$|.\.env$|^\.dev\.vars$/,
  /^id_(?:rsa|dsa|ecdsa|ed25519)(?!.*\.pub$)/,
  /\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfvars|tfstate(?:\.backup)?)$/,
  /^[._](?:netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials|vault-token|(?:bash|zsh|psql|mysql)_history)$/,
  /^(?:\.?credentials|\.?secrets?|kubeconfig|(?:client_secret|service[-_]account)[\w.-]*(?=\.json$))(?:\.(?:json|ya?ml|toml|ini|txt))?$/,
  /^\.(?:ssh|aws|azure|gnupg|kube|docker|nexus)$/,
];

/** Whether a path names a file or folder that usually holds credentials, or lies in one. */
export const isSecretPath = (path: string): boolean =>
  path
    .toLowerCase()
    .split(/[\\/]/)
    .some(
      (name, index, all) =>
        (index === all.length - 1 || name.startsWith(".")) && SECRET_NAMES.some((pattern) => pattern.test(name)),
    );
