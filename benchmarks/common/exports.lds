/* The program finds our functions by name, as it does the other libraries'. */
{
  CLBlast*;
};
