const PLACES = [
  /(?:^|\/)(?:node_modules|bower_components|(?:site|dist)-packages|vendor|third[-_]?party|Pods|Carthage)\//,
  /(?:^|\/)(?:(?:\.build|SourcePackages)\/checkouts|\.cargo\/(?:registry|git)|\.rustup|\.nuget|\.yarn|pkg\/mod)\//,
  /(?:^|\/)(?:(?:\d[\d.]*|bundler|[^/]*ruby[^/]*)\/gems|lib\/(?:python[\d.]+|ruby))\//,
  /^\/(?:rustc|usr\/(?:local\/)?(?:include|lib|go))\//,
];
const INSTALLED = new RegExp(PLACES.map(({ source }) => source).join('|'));

/** Whether a path, of any machine, lies where a package manager or a toolchain puts other people's code. */
export function isInstalled(path: string): boolean {
  return INSTALLED.test(path.replaceAll('\\', '/'));
}
