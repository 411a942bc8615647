#pragma once

#include <string_view>

namespace tilecast::report {

inline constexpr std::string_view kStyleSheet = R"css(
:root { color-scheme: light dark; --ink: #1c2128; --faint: #66707c; --ground: #fff;
  --panel: #f3f5f8; --line: #dde2e8; --good: #0a7d4f; --bad: #c2320f; }
@media (prefers-color-scheme: dark) { :root { --ink: #e6e9ee; --faint: #98a2ae; --ground: #14171c;
  --panel: #1f242c; --line: #323944; --good: #4cc792; --bad: #ff8566; } }
body { font: 15px/1.45 system-ui, sans-serif; color: var(--ink); background: var(--ground);
  max-width: 1180px; margin: 0 auto; padding: 24px; }
h1 { font-size: 24px; margin: 0; overflow-wrap: anywhere; }
h2 { font-size: 18px; margin: 34px 0 8px; }
h3 { font-size: 15px; margin: 18px 0 6px; overflow-wrap: anywhere; }
p { margin: 4px 0 10px; }
.faint, th, figcaption { color: var(--faint); font-weight: 400; }
.good { color: var(--good); font-weight: 600; }
.bad { color: var(--bad); font-weight: 600; }
.top { display: grid; grid-template-columns: repeat(auto-fit, minmax(380px, 1fr)); gap: 28px;
  align-items: start; margin-top: 12px; }
.top img { max-width: 100%; max-height: 420px; border-radius: 6px; }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { text-align: left; vertical-align: top; padding: 5px 14px 5px 0; white-space: nowrap;
  border-bottom: 1px solid var(--line); }
.number { text-align: right; }
.text { white-space: normal; overflow-wrap: anywhere; }
.bar { display: flex; width: 220px; height: 12px; margin-top: 5px; background: var(--panel); }
.swatch { display: inline-block; width: 10px; height: 10px; margin-right: 5px; border-radius: 2px; }
.legend span { margin-right: 16px; white-space: nowrap; }
.lane { display: grid; grid-template-columns: 80px 1fr; margin: 3px 0; align-items: center; }
.track { position: relative; height: 28px; background: var(--panel); }
.track div { position: absolute; height: 100%; overflow: hidden; white-space: nowrap; color: #000;
  font-size: 12px; line-height: 28px; text-indent: 4px; box-shadow: inset -1px 0 #0004; }
.track .bubble { background: repeating-linear-gradient(135deg, #8886 0 2px, #0000 2px 6px);
  box-shadow: none; }
.axis { display: flex; justify-content: space-between; font-size: 12px; }
.maps { display: grid; grid-template-columns: repeat(auto-fill, minmax(210px, 1fr)); gap: 14px; }
figure { margin: 0; font-size: 13px; }
figure img { display: block; width: 100%; image-rendering: pixelated; }
.ramp { height: 6px; margin-top: 5px; }
)css";

}  // namespace tilecast::report
