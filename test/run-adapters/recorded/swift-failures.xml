<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="TestResults" errors="0" tests="7" failures="3" skipped="2" time="0.006139455">
    <testcase classname="ShopTests.CartTests.Nested" name="adds()" time="0.002513234">
      <failure message="Expectation failed: (add(2, 2) &#8594; 4) == 5" />
    </testcase>
    <testcase classname="ShopTests.CartTests.Nested" name="crashes()" time="0.002629051" />
    <testcase classname="ShopTests.CartTests" name="known()" time="0.002839225" />
    <testcase classname="ShopTests.CartTests" name="rounds()" time="0.002867889">
      <failure message="Expectation failed: (add(1, 2) &#8594; 3) == 4" />
    </testcase>
    <testcase classname="ShopTests.CartTests" name="adds()" time="0.002453171" />
    <testcase classname="ShopTests.CartTests" name="later()" time="0.005080128">
      <skipped>later</skipped>
    </testcase>
    <testcase classname="ShopTests.CartTests" name="small(n:)" time="0.003446214">
      <failure message="Expectation failed: (n &#8594; 3) &lt; 3" />
    </testcase>
    <testcase classname="ShopTests" name="free()" time="0.004332957" />
    <testcase classname="ShopTests.OffTests" name="adds()" time="0.005514814">
      <skipped>off</skipped>
    </testcase>
  </testsuite>
</testsuites>
