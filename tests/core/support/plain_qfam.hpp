// QFAM as Pourpanah, Lim and Hao (2018) write it, equation by equation and with no care for speed.
// The learner is tested and timed against this, so it shares no code with it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace granulearn {

/// Rows are scaled to [0, 1] by the caller.
class PlainQfam {
 public:
  struct Parameters {
    double rho = 0.9;
    double alpha = 0.001;
    double beta = 1;
    double xi = 0.3;
    double gamma = 0.3;
    double lambda = 0.95;
    double delta = 1e-6;
  };

  struct Node {
    std::vector<double> w;
    int label = 0;
    double q = 0;
  };

  explicit PlainQfam(const Parameters& parameters) : p_(parameters) {}

  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }

  /// Algorithm 1.
  void learn(std::span<const double> row, int label) {
    const std::vector<double> a = complement_coded(row);
    const std::vector<Response> responses = responses_to(a);
    double rho = p_.rho;
    while (true) {
      // Eq. 3. A winner that fails Eq. 4 is only reset, so such nodes can be passed over.
      size_t j = nodes_.size();
      for (size_t k = 0; k < nodes_.size(); ++k) {
        if (responses[k].match < rho) continue;
        if (j == nodes_.size() || responses[k].choice > responses[j].choice) j = k;
      }
      if (j == nodes_.size()) return nodes_.push_back({a, label, 0});
      Node& node = nodes_[j];
      const double r = node.label == label ? 1 : 0;             // Eq. 5 and 13
      node.q += p_.xi * (r + (p_.gamma * responses[j].match));  // Eq. 12
      if (r == 1) {
        for (size_t i = 0; i < a.size(); ++i) {  // Eq. 8
          node.w[i] = (p_.beta * std::min(a[i], node.w[i])) + ((1 - p_.beta) * node.w[i]);
        }
        return;
      }
      rho = responses[j].match + p_.delta;  // Eq. 7
    }
  }

  /// The last step of Algorithm 1.
  [[nodiscard]] std::vector<double> normalized_q() const {
    std::vector<double> q;
    q.reserve(nodes_.size());
    for (const Node& node : nodes_) q.push_back(node.q);
    const auto [low, high] = std::ranges::minmax(q);
    for (double& value : q) value = high > low ? (value - low) / (high - low) : 0;
    return q;
  }

  /// Algorithm 2. When no node passes the vigilance test, all of them compete.
  [[nodiscard]] int predict(std::span<const double> row) const {
    const std::vector<Response> responses = responses_to(complement_coded(row));
    const std::vector<double> q = normalized_q();
    const auto passes = [&](const Response& response) { return response.match >= p_.rho; };
    const bool any_passes = std::ranges::any_of(responses, passes);
    int label = 0;
    double best = -1;
    for (size_t j = 0; j < nodes_.size(); ++j) {
      if (any_passes && !passes(responses[j])) continue;
      const double strength =
          (p_.lambda * responses[j].choice) + ((1 - p_.lambda) * q[j]);  // Eq. 14
      if (strength > best) {
        best = strength;
        label = nodes_[j].label;
      }
    }
    return label;
  }

 private:
  struct Response {
    double choice;  // Eq. 2
    double match;   // Eq. 4
  };

  /// Eq. 1.
  static std::vector<double> complement_coded(std::span<const double> row) {
    std::vector<double> a(row.begin(), row.end());
    for (const double x : row) a.push_back(1 - x);
    return a;
  }

  [[nodiscard]] std::vector<Response> responses_to(const std::vector<double>& a) const {
    const double a_norm = static_cast<double>(a.size()) / 2;
    std::vector<Response> responses;
    responses.reserve(nodes_.size());
    for (const Node& node : nodes_) {
      double overlap = 0;
      double w_norm = 0;
      for (size_t i = 0; i < a.size(); ++i) {
        overlap += std::min(a[i], node.w[i]);
        w_norm += node.w[i];
      }
      responses.push_back({overlap / (p_.alpha + w_norm), overlap / a_norm});
    }
    return responses;
  }

  Parameters p_;
  std::vector<Node> nodes_;
};

}  // namespace granulearn
