// The instructions of GLSL.std.450 on whole vectors and matrices.

#include <spirv/unified1/GLSL.std.450.h>

#include <bit>

#include "shader_model/ir/spirv/translation.h"

namespace tilecast::shader {
namespace {

// The determinant of the columns and rows in two bit sets, by cofactors. The builder shares the
// minors that recur.
Number minor_of(const Numbers& matrix, uint32_t columns, uint32_t rows) {
  const uint32_t column = std::countr_zero(columns);
  if (std::has_single_bit(columns)) return matrix.at(column, std::countr_zero(rows));
  Number sum;
  bool negative = false;
  for (uint32_t left = rows; left != 0; left &= left - 1, negative = !negative) {
    const uint32_t row = std::countr_zero(left);
    const Number entry = matrix.at(column, row);
    const Number minor = minor_of(matrix, columns & (columns - 1), rows & ~(1U << row));
    sum = left == rows ? entry * minor : fma(negative ? -entry : entry, minor, sum);
  }
  return sum;
}

void translate_matrix(Translation& t, Words words, const Numbers& matrix) {
  const uint32_t size = matrix.rows();
  if (matrix.columns() != size || size < 2) malformed("a matrix is not square");
  const uint32_t all = (1U << size) - 1;
  const Number determinant = minor_of(matrix, all, all);
  if (words[4] == GLSLstd450Determinant) return t.put(determinant);
  const Number scale = compute(Op::kRcp, determinant);
  t.put_each(words[1], [&](uint32_t index) {
    const uint32_t column = index / size % size;
    const uint32_t row = index % size;
    const Number minor = minor_of(matrix, all & ~(1U << row), all & ~(1U << column));
    return minor * ((row + column) % 2 == 0 ? scale : -scale);
  });
}

template <class Vector>
Number length_of(uint32_t size, Vector vector) {
  if (size == 1) return compute(Op::kFAbs, vector(0));
  return compute(Op::kSqrt, sum_of_products(size, vector, vector));
}

void translate_refract(Translation& t, Words words, const Numbers& incident) {
  const Numbers normal = t.numbers(words[kFirstExtendedOperand + 1]);
  const Number eta = convert(t.number(words[kFirstExtendedOperand + 2]), normal.type());
  const Number cosine = dot(normal, incident);
  const Number one = like(eta, 1);
  const Number k = one - eta * eta * (one - cosine * cosine);
  const Number along_normal = fma(eta, cosine, compute(Op::kSqrt, k));
  t.put_each(words[1], [&](uint32_t i) {
    return select(less(k, like(k, 0)), like(k, 0), eta * incident[i] - along_normal * normal[i]);
  });
}

}  // namespace

bool translate_geometric(Translation& t, Words words) {
  const auto operand = [&](uint32_t index) {
    return t.numbers(words[kFirstExtendedOperand + index]);
  };
  const Numbers a = operand(0);
  switch (words[4]) {
    case GLSLstd450Determinant:
    case GLSLstd450MatrixInverse: translate_matrix(t, words, a); break;
    case GLSLstd450Length: t.put(length_of(a.size(), [&](uint32_t i) { return a[i]; })); break;
    case GLSLstd450Distance:
      t.put(length_of(a.size(), [&](uint32_t i) { return a[i] - operand(1)[i]; }));
      break;
    case GLSLstd450Cross: {
      const Numbers b = operand(1);
      t.put_each(words[1], [&](uint32_t i) {
        return a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
      });
      break;
    }
    case GLSLstd450Normalize: {
      const Number scale = compute(Op::kRsqrt, dot(a, a));
      t.put_each(words[1], [&](uint32_t i) { return a[i] * scale; });
      break;
    }
    case GLSLstd450FaceForward: {
      const Number faces = less(dot(operand(2), operand(1)), like(a[0], 0));
      t.put_each(words[1], [&](uint32_t i) { return select(faces, a[i], -a[i]); });
      break;
    }
    case GLSLstd450Reflect: {
      const Numbers normal = operand(1);
      const Number scale = dot(normal, a) * -2.0;
      t.put_each(words[1], [&](uint32_t i) { return fma(scale, normal[i], a[i]); });
      break;
    }
    case GLSLstd450Refract: translate_refract(t, words, a); break;
    default: return false;
  }
  return true;
}

}  // namespace tilecast::shader
