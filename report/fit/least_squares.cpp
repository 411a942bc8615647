#include "report/fit/least_squares.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <tuple>

namespace tilecast::report {
namespace {

constexpr int kMaxIterations = 40;
constexpr int kMaxLeaps = 4;
constexpr int kMaxRetries = 8;
constexpr double kFirstDamping = 0.1;
constexpr double kDampingStep = 4;
constexpr double kLeastGain = 1e-4;

class Problem {
 public:
  Problem(const std::vector<FitVariable>& variables, const Residuals& residuals,
          double typical_error)
      : variables_(variables), residuals_(residuals), typical_error_(typical_error) {}

  // In typical errors.
  Eigen::VectorXd errors(const std::vector<double>& values) const {
    const std::vector<double> residuals = residuals_(values);
    return Eigen::VectorXd::Map(residuals.data(), static_cast<Eigen::Index>(residuals.size())) /
           typical_error_;
  }

  double loss(const std::vector<double>& values, const Eigen::VectorXd& errors) const {
    double sum = 2 * ((1 + errors.array().square()).sqrt() - 1).sum();
    for (size_t i = 0; i < values.size(); ++i)
      sum += stiffness(i) * std::pow(values[i] - variables_[i].start, 2);
    return sum;
  }

  struct Slope {
    Eigen::MatrixXd curvature;
    Eigen::VectorXd gradient;
  };

  Slope slope(const std::vector<double>& values, const Eigen::VectorXd& now) const {
    Eigen::MatrixXd jacobian(now.size(), values.size());
    for (size_t i = 0; i < values.size(); ++i) {
      std::vector<double> moved = values;
      const double step =
          variables_[i].step * (values[i] + variables_[i].step > variables_[i].max ? -1 : 1);
      moved[i] += step;
      jacobian.col(static_cast<Eigen::Index>(i)) = (errors(moved) - now) / step;
    }
    const Eigen::VectorXd weights = (1 + now.array().square()).rsqrt();
    const Eigen::MatrixXd weighted = weights.asDiagonal() * jacobian;
    Slope slope = {weighted.transpose() * jacobian, weighted.transpose() * now};
    for (Eigen::Index i = 0; i < slope.gradient.size(); ++i) {
      const FitVariable& variable = variables_[i];
      slope.curvature(i, i) += stiffness(i);
      slope.gradient[i] += stiffness(i) * (values[i] - variable.start);
      const bool held =
          slope.gradient[i] > 0 ? values[i] <= variable.min : values[i] >= variable.max;
      if (!held) continue;
      slope.curvature.row(i).setZero();
      slope.curvature.col(i).setZero();
      slope.gradient[i] = 0;
    }
    return slope;
  }

  std::vector<double> descend(std::vector<double> values, Slope slope, double damping) const {
    slope.curvature.diagonal() *= 1 + damping;
    const Eigen::VectorXd step = slope.curvature.ldlt().solve(slope.gradient);
    for (Eigen::Index i = 0; i < step.size(); ++i) {
      values[i] = std::clamp(values[i] - step[i], variables_[i].min, variables_[i].max);
    }
    return values;
  }

 private:
  double stiffness(size_t i) const {
    return variables_[i].spread > 0 ? std::pow(variables_[i].spread, -2) : 0;
  }

  const std::vector<FitVariable>& variables_;
  const Residuals& residuals_;
  double typical_error_;
};

// The best values found so far.
class Search {
 public:
  Search(const Problem& problem, const std::vector<double>& start) : problem_(problem) {
    offer(start);
  }

  const std::vector<double>& values() const { return values_; }

  void descend() {
    double damping = kFirstDamping;
    for (int iteration = 0; iteration < kMaxIterations; ++iteration) {
      const Problem::Slope slope = problem_.slope(values_, errors_);
      const double loss_before = loss_;
      for (int retry = 0; retry < kMaxRetries; ++retry) {
        const bool better = offer(problem_.descend(values_, slope, damping));
        damping *= better ? 1 / kDampingStep : kDampingStep;
        if (better) break;
      }
      if (loss_before - loss_ <= kLeastGain * loss_) return;
    }
  }

  // A unit that hides behind another has no slope until it is slow enough to show.
  bool leap(const std::vector<FitVariable>& variables) {
    bool found = false;
    for (size_t i = 0; i < variables.size(); ++i) {
      const FitVariable& variable = variables[i];
      for (const double spreads : {-2, -1, 1, 2}) {
        std::vector<double> tried = values_;
        tried[i] = std::clamp(tried[i] + spreads * variable.spread, variable.min, variable.max);
        found |= offer(tried);
      }
    }
    return found;
  }

 private:
  bool offer(const std::vector<double>& values) {
    const Eigen::VectorXd errors = problem_.errors(values);
    const double loss = problem_.loss(values, errors);
    if (!values_.empty() && !(loss < loss_)) return false;
    std::tie(values_, errors_, loss_) = std::tie(values, errors, loss);
    return true;
  }

  const Problem& problem_;
  std::vector<double> values_;
  Eigen::VectorXd errors_;
  double loss_ = 0;
};

}  // namespace

std::vector<double> minimise(const std::vector<FitVariable>& variables, const Residuals& residuals,
                             double typical_error) {
  if (variables.empty()) return {};
  const Problem problem(variables, residuals, typical_error);
  std::vector<double> start(variables.size());
  std::ranges::transform(variables, start.begin(), &FitVariable::start);
  Search search(problem, start);
  search.descend();
  for (int leap = 0; leap < kMaxLeaps && search.leap(variables); ++leap) search.descend();
  return search.values();
}

}  // namespace tilecast::report
