# Builds three of the examples against an installed library:
#   cmake -S examples/cmake -B build -DCMAKE_PREFIX_PATH=PREFIX
#   cmake --build build

cmake_minimum_required(VERSION 3.13)
project(clblast_examples C CXX)

find_package(CLBlast 1.5 REQUIRED)

# The target brings OpenCL's headers and library with it.
add_executable(sgemm ../sgemm.cc)
target_link_libraries(sgemm clblast)

add_executable(sgemm_c ../sgemm.c)
target_link_libraries(sgemm_c clblast)

add_executable(netlib ../netlib.c)
target_link_libraries(netlib clblast_netlib)
