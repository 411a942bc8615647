// Arithmetic as C writes it, for skeletons, operations and workgroup counts.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "shader_model/kernel/expression/tokens.h"

namespace tilecast::kernel {

enum class Form : uint8_t {
  kNumber,
  kName,
  kElement,   // of the array `text`, with an operand for each dimension
  kCall,      // of the function `text`
  kOperator,  // `text` between two operands; "?" has three
};

struct Expression {
  Form form = Form::kNumber;
  std::string text;
  double number = 0;
  bool real = false;  // not an integer; the parser sets it only for numbers
  std::vector<Expression> operands;
  Position position;
};

// Throws InputError.
Expression parse_expression(Tokens& tokens);

using Numbers = std::map<std::string, double, std::less<>>;

// Numbers, names, + - * / % and min, max, ceil, floor and log2, without rounding. Throws InputError
// for anything else, and for a result that is not finite.
double evaluate(const Expression& expression, const Numbers& names, std::string_view origin);
double evaluate(std::string_view text, const Numbers& names);
std::vector<double> evaluate_list(std::string_view text, const Numbers& names);  // "A, B, ..."

// Without an exponent if it is whole.
std::string number_text(double number);

}  // namespace tilecast::kernel
