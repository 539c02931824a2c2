/* The routines stay private: the program may have CLBlast's, of the same names. */
{
  global:
    clblast_netlib_device_part_*;
  local:
    *;
};
