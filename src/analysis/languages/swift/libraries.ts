import type { Libraries } from '../contract/libraries.js';

export const libraries: Libraries = {
  pure: /^(?:(?:XCTest\.)?XCTAssert(?:Equal|NotEqual|True|False|Nil|NotNil)?\(|#expect\(|(?:Nimble\.)?(?:expect|equal)\(|(?:String|Int|Double|Array|Set|min|max|abs|\$\d)\b)/,
  ioNames: { HTTP: /\burl session\b/ },
  containers: /testcontainers/i,
};
