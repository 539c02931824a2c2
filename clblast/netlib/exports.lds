/* CBLAS, and the Fortran names: small letters, then an underscore at the end. */
{
  global:
    cblas_*;
    [a-z]*_;
  local:
    *;
};
