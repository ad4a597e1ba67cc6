#pragma once
#include <cstdlib>
inline double tune_(const char* n, double d) {
  const char* v = getenv(n);
  return v ? atof(v) : d;
}
#define T(n, d)                          \
  ([] {                                  \
    static const double v = tune_(n, d); \
    return v;                            \
  }())
