/* The public API alone: the C functions, and the functions directly in
   namespace clblast. Those start with a capital, which namespaces do not. */
{
  global:
    CLBlast*;
    _ZN7clblast[0-9][A-Z]*;
    _ZN7clblast[0-9][0-9][A-Z]*;
  local:
    *;
};
