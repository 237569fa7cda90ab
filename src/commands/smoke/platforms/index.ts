import type { Platform } from '../../../model/smoke.js';
import type { PlatformSupport } from './support.js';

const LOADERS: Record<Platform, () => Promise<PlatformSupport>> = {
  ios: async () => (await import('./ios/index.js')).load(),
  android: async () => (await import('./jvm/index.js')).load('android'),
  jvm: async () => (await import('./jvm/index.js')).load('jvm'),
  node: async () => (await import('./node.js')).node,
  python: async () => (await import('./python.js')).python,
  go: async () => (await import('./go.js')).go,
};

export function supportFor(platform: Platform): Promise<PlatformSupport> {
  return LOADERS[platform]();
}
