export const SYSTEMS = ['iOS', 'macOS', 'tvOS', 'watchOS', 'visionOS'] as const;
export type System = (typeof SYSTEMS)[number];

export interface TestTarget {
  /** The .xcodeproj, or the folder of the package. */
  container: string;
  /** The object id in project.pbxproj, or the name in a package. Null when the project is not in git. */
  identifier: string | null;
  name: string;
  /** A package's target builds for whatever system is asked for, so it has none. */
  system: System | null;
  /** It is a UI testing bundle, whose tests drive the app from outside. */
  drivesUi?: boolean;
  holds(file: string): boolean;
}

/** How a plan or a scheme names a target. */
export interface TargetReference {
  containerPath: string;
  identifier: string;
  name: string;
}

export function isProject(container: string): boolean {
  return container.endsWith('.xcodeproj');
}
