// Fortran's options and our variables take letters in either case.

#ifndef CLBLAST_NETLIB_LETTERS_H_
#define CLBLAST_NETLIB_LETTERS_H_

namespace clblast::netlib {

// Not the locale's: in Turkish, i is not the small I.
inline char Capital(char letter) {
  return letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter;
}

}  // namespace clblast::netlib

#endif  // CLBLAST_NETLIB_LETTERS_H_
