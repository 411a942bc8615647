// The reporting commands, run as a user runs them.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "base/files.h"
#include "tests/cli/support/shell.h"
#include "tests/report/support/sketch.h"

namespace tilecast::report_test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kHostileName = "=<script>\"a\",|&\x1b[2J\xff";

class ReportCommand : public testing::Test {
 protected:
  // Frames 5 to 7, of which the middle one has the most smoke; and the first alone.
  static void SetUpTestSuite() {
    folder = std::make_unique<TemporaryFolder>();
    Sketch s(256, 128);
    s.dispatch(64, 10, s.target("noise"));
    s.upload();
    s.pass(kHostileName, {{s.target("unused")}});
    s.draw({.name = kHostileName, .shader = kCostly});
    s.pass("main", {{s.screen}, {s.depth}});
    s.draw({.name = "ground",
            .cells = 20,
            .shader = kTextured,
            .texture = s.texture("grass", 256, true)});
    s.frame.passes.back().attachments[0].after_pass = s.frame.views.back().mips[0];
    std::vector<Frame> frames(3, s.frame);
    for (int i = 1; i <= 3; ++i)
      s.draw({.name = "smoke",
              .depth = 0.1F * i,
              .shader = kCostly,
              .blend = true,
              .depth_write = false});
    frames[1] = s.frame;
    for (uint32_t i = 0; i < frames.size(); ++i) frames[i].number = 5 + i;
    s.save(folder->path() / "range.tcap", frames);
    s.save(folder->path() / "one.tcap", std::span(frames).first(1));
  }
  static void TearDownTestSuite() { folder.reset(); }

  static Outcome shell(std::string_view line) { return run_shell(folder->path(), line); }

  static std::string output(std::string_view arguments) {
    const Outcome outcome = shell(fmt::format("tilecast {}", arguments));
    EXPECT_EQ(outcome.status, 0) << arguments;
    EXPECT_EQ(outcome.err, "") << arguments;
    return outcome.out;
  }

  static std::string file(const char* name) { return read_file(folder->path() / name); }

  static Outcome check(std::string_view budget, std::string_view arguments = "range.tcap") {
    write_file(folder->path() / "budget.toml", budget);
    return shell(fmt::format("tilecast check {} --budget budget.toml", arguments));
  }

  static inline std::unique_ptr<TemporaryFolder> folder;
};

TEST_F(ReportCommand, JsonKeepsToItsSchema) {
  const json schema_text = json::parse(read_file("docs/estimate.schema.json"));
  valijson::Schema schema;
  valijson::SchemaParser().populateSchema(valijson::adapters::NlohmannJsonAdapter(schema_text),
                                          schema);
  const auto errors_in = [&](const json& document) {
    valijson::ValidationResults results;
    valijson::Validator().validate(schema, valijson::adapters::NlohmannJsonAdapter(document),
                                   &results);
    return results.numErrors() == 0 ? "" : results.begin()->description;
  };
  json document = json::parse(output("estimate range.tcap --json"));
  EXPECT_EQ(errors_in(document), "");
  EXPECT_EQ(errors_in(json::parse(output("estimate one.tcap --json --gpu adreno-750 --what-if fp16 "
                                         "--fps 60 --group-by shader --sensitivity"))),
            "");
  document["frames"][0]["passes"][3]["draws"][0].erase("vertices");
  EXPECT_NE(errors_in(document), "");
}

TEST_F(ReportCommand, ARangeHasAMeanAndAWorstFrame) {
  const json document = json::parse(output("estimate range.tcap --json"));
  ASSERT_EQ(document["frames"].size(), 3);
  const double light_ms = document["frames"][0]["time_ms"];
  const double heavy_ms = document["frames"][1]["time_ms"];
  EXPECT_DOUBLE_EQ(document["mean_time_ms"], (2 * light_ms + heavy_ms) / 3);
  EXPECT_EQ(document["worst_frame"], 6);
  const json& ground = document["frames"][0]["passes"][3]["draws"][0];
  EXPECT_EQ(ground["primitives"], 800);
  EXPECT_EQ(ground["samples_passed"], 256 * 128);
  EXPECT_THAT(output("estimate range.tcap"),
              AllOf(HasSubstr("Frames 5 to 7"), HasSubstr("in frame 6"), HasSubstr("smoke")));
  EXPECT_THAT(output("estimate range.tcap --frame 7"), Not(HasSubstr("smoke")));
}

TEST_F(ReportCommand, OutputIsTheSameForAnyNumberOfThreads) {
  for (const char* command :
       {"estimate range.tcap --json", "estimate range.tcap", "advise range.tcap --json",
        "compare one.tcap --gpu all", "sweep range.tcap --vary cores=1..8 --json"}) {
    EXPECT_EQ(output(fmt::format("{} --threads 1", command)),
              output(fmt::format("{} --threads 2", command)));
  }
}

TEST_F(ReportCommand, DebugNamesStayText) {
  for (const char* command : {"estimate one.tcap --html page.html --trace trace.json",
                              "estimate one.tcap --draw 2.0", "estimate one.tcap --group-by label",
                              "advise one.tcap", "diff one.tcap one.tcap --what-if drop@2",
                              "compare one.tcap --gpu mali-g52 --gpu adreno-750"}) {
    EXPECT_THAT(output(command),
                AllOf(HasSubstr("=<script>"), Not(HasSubstr("\x1b")), Not(HasSubstr("\xff"))))
        << command;
  }
  EXPECT_THAT(output("estimate one.tcap --csv"),
              HasSubstr(",\"'=<script>\"\"a\"\",|&?[2J\uFFFD\","));
  EXPECT_THAT(file("page.html"), AllOf(HasSubstr("=&lt;script&gt;"), Not(HasSubstr("<script")),
                                       HasSubstr("data:image/jpeg;base64,/9j/"),
                                       HasSubstr("data:image/png;base64,iVBORw0KGgo")));
  EXPECT_EQ(check("pass = '=<script>*'\ntime_ms = 0", "one.tcap --junit junit.xml --markdown pr.md")
                .status,
            1);
  EXPECT_THAT(file("junit.xml"), AllOf(HasSubstr("name=\"pass =&lt;script&gt;*: time\""),
                                       HasSubstr("failures=\"1\"")));
  EXPECT_THAT(file("pr.md"), HasSubstr("| **over** | `mali-g610` | `pass =<script>*: time` |"));
}

TEST_F(ReportCommand, TheFivePlantedFaultsAreTheTopFive) {
  const json findings = json::parse(output("advise five-faults --json"))["findings"];
  std::vector<std::string> rules(5);
  for (size_t i = 0; i < rules.size(); ++i) rules[i] = findings.at(i)["rule"];
  EXPECT_THAT(rules, testing::UnorderedElementsAre("late-depth", "duplicate-draws", "no-mipmaps",
                                                   "unused-pass", "unread-store"));
}

TEST_F(ReportCommand, TheTraceEndsWithTheFrame) {
  const json estimate = json::parse(output("estimate one.tcap --json --trace trace.json"));
  const json trace = json::parse(file("trace.json"));
  double end_us = 0;
  for (const json& event : trace["traceEvents"]) {
    if (event["ph"] == "X")
      end_us = std::max(end_us, event["ts"].get<double>() + event["dur"].get<double>());
  }
  EXPECT_NEAR(end_us / 1000, estimate["frames"][0]["latency_ms"], 1e-5);
  EXPECT_EQ(trace["traceEvents"].back()["args"]["GB/s"], 0);
}

TEST_F(ReportCommand, SlicesOfOneThreadOfTheTraceNest) {
  for (const char* gpu : {"mali-g610", "adreno-650"}) {
    output(fmt::format("estimate one.tcap --gpu {} --trace trace.json", gpu));
    const json trace = json::parse(file("trace.json"));
    std::map<int, std::pair<int64_t, int64_t>> last_pass_ns;
    for (const json& event : trace["traceEvents"]) {
      if (event["ph"] != "X") continue;
      const int64_t start = std::llround(event["ts"].get<double>() * 1000);
      const int64_t end = start + std::llround(event["dur"].get<double>() * 1000);
      auto& pass = last_pass_ns[event["tid"]];
      const bool is_draw =
          event["args"]["number"].get<std::string>().find('.') != std::string::npos;
      EXPECT_TRUE(is_draw ? start >= pass.first && end <= pass.second : start >= pass.second)
          << event;
      if (!is_draw) pass = {start, end};
    }
    EXPECT_FALSE(last_pass_ns.empty());
  }
}

TEST_F(ReportCommand, ShardsUnderGnuParallelMakeUpTheWholeSweep) {
  const std::string sweep =
      "sweep one.tcap range.tcap --vary cores=1..5 --vary clock_mhz=500,800 --csv";
  const std::string whole = output(sweep);
  EXPECT_THAT(whole, testing::StartsWith("input,gpu,cores,clock_mhz,time_ms,"));
  EXPECT_EQ(std::ranges::count(whole, '\n'), 21);
  const Outcome parts =
      shell(fmt::format("HOME=$PWD parallel 'tilecast {} --shard {{}}/3 > part{{}}.csv' ::: 1 2 3 "
                        "&& awk 'NR == 1 || FNR > 1' part?.csv",
                        sweep));
  EXPECT_EQ(parts.out, whole) << parts.err;
}

TEST_F(ReportCommand, BudgetsHoldForTheWorstFrame) {
  const double worst_ms = json::parse(output("estimate range.tcap --json"))["worst_time_ms"];
  EXPECT_EQ(check(fmt::format("time_ms = {}", worst_ms * 1.001)).status, 0);
  EXPECT_EQ(check(fmt::format("time_ms = {}", worst_ms * 0.999)).status, 1);
  const json results =
      json::parse(check("gpu = ['mali-g52', 'adreno-750']\n[[limit]]\nlabel = 'Smoke'\ntime_ms = "
                        "0\n[[limit]]\ngpu = 'mali-g31'\ndram_mb = 100\n",
                        "range.tcap --json")
                      .out)["limits"];
  ASSERT_EQ(results.size(), 3);
  EXPECT_EQ(results[1]["gpu"], "adreno-750");
  EXPECT_EQ(results[1]["frame"], 6);
  EXPECT_EQ(results[1]["over"], true);
  EXPECT_EQ(results[2]["most"], 1e8);
  EXPECT_EQ(results[2]["over"], false);
}

TEST_F(ReportCommand, GrowthIsMeasuredFromTheBaseline) {
  const char* budget = "baseline = 'one.tcap'\n[[limit]]\npass = 'main'\ntime_growth_percent = 2\n";
  EXPECT_EQ(check(budget).status, 1);
  EXPECT_EQ(check(budget, "one.tcap").status, 0);
  EXPECT_EQ(check(budget, "range.tcap --baseline range.tcap").status, 0);
}

TEST_F(ReportCommand, BudgetsReadTheSameWithABomOrCrlf) {
  const Outcome clean = check("[[limit]]\npass = \"main\"\ntime_ms = 5\n");
  EXPECT_EQ(clean.status, 0);
  EXPECT_EQ(check("\xEF\xBB\xBF[[limit]]\r\npass = \"main\"\r\ntime_ms = 5\r\n").out, clean.out);
}

TEST_F(ReportCommand, BadBudgetsAreRefusedWithTheirLine) {
  expect_refusal(check("[[limit]]\r\n\r\ntime_sm = 5\r\n"),
                 "budget.toml:3: unknown key 'time_sm' (did you mean 'time_ms'?)");
  expect_refusal(check("\ntime_ms = '5'"), "budget.toml:2: time_ms must be a number");
  expect_refusal(check("\n\ntime_ms = 1,5"), "budget.toml:3:");
  expect_refusal(check("[[limit]]\npass = 'main'"), "budget.toml:1: this limit needs");
  expect_refusal(check(""), "sets no limit");
  expect_refusal(check("time_ms = 1", "one.tcap --junit budget.toml"), "would overwrite the input");
  expect_refusal(check(fmt::format("{} = 1", fmt::join(std::vector(200'000, 'a'), "."))),
                 "a TOML file has at most");
  expect_refusal(check("pass = 'mian'\ntime_ms = 1"),
                 "no pass is named 'mian' (did you mean 'main'?)");
  expect_refusal(check("gpu = 'mali-g6100'\ntime_ms = 1"), "mali-g610");
  expect_refusal(check("time_growth_percent = 1"), "no baseline");
}

TEST_F(ReportCommand, UsualWaysOfAskingAgree) {
  EXPECT_EQ(output("help"), output("--help"));
  EXPECT_THAT(output("help diff"), AllOf(output("diff --help"), HasSubstr("--after-frame")));
  EXPECT_EQ(output("compare one.tcap --gpu mali-g52,adreno-750"),
            output("compare --gpu mali-g52 --gpu=adreno-750 -- one.tcap"));
}

TEST_F(ReportCommand, BadArgumentsAreRefusedInOneLine) {
  for (const auto& [arguments, cause] :
       {std::pair("estimate absent.tcap --json", "absent.tcap"),
        {"estimate one.tcap --gpu mali-g61", "did you mean"},
        {"estimate one.tcap --set croes=2", "'cores'"},
        {"estimate one.tcap --what-if drop@9", "no pass '9'"},
        {"estimate one.tcap --frame 9 --csv", "has only frame 5"},
        {"estimate one.tcap --fps 0", "--fps"},
        {"estimate one.tcap --json --csv", "only one"},
        {"estimate one.tcap --gpu all", "one GPU"},
        {"estimate range.tcap --draw smoke", "names 3 draws"},
        {"estimate one.tcap --threads 0", "--threads"},
        {"estimate one.tcap --html absent/page.html", "absent/page.html"},
        {"estimate one.tcap --html --json", "its value is missing before --json"},
        {"estimate one.tcap --trace ./one.tcap", "--trace would overwrite the input one.tcap"},
        {"check one.tcap --budget b --baseline range.tcap --junit range.tcap",
         "--junit would overwrite the input range.tcap"},
        {"estimate one.tcap --html both --trace ./both", "--html and --trace name the same file"},
        {"check one.tcap --bugdet x", "no option '--bugdet' (did you mean '--budget'?)"},
        {"capture -o new.tcap vkcube --c 5", "goes after --"},
        {"estimate one.tcap mali-g52", "unexpected argument 'mali-g52'"},
        {"estimate -- one.tcap --json", "unexpected argument '--json'"},
        {"view one.tcap --gpu mali-g52 --gpu mali-g57", "one GPU"},
        {"--gpu mali-g52 estimate one.tcap", "the command must come first"},
        {"sweep one.tcap --vary cores=1,2 --vary cores=3", "varied twice"}}) {
    expect_refusal(shell(fmt::format("tilecast {}", arguments)), cause);
  }
}

}  // namespace
}  // namespace tilecast::report_test
