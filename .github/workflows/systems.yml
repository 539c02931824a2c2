name: Systems

on:
  push:
    branches: [main]
    tags: ['v*']
  workflow_dispatch:

jobs:
  # Every other job starts from one of these.
  releases:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      options: --privileged  # For bubblewrap.
    timeout-minutes: 90
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates curl git
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
      - run: testing/consumers/run.sh
      - run: testing/systems/releases.sh
      - run: testing/systems/python.sh
      - run: ./bazelw run //python:wheel -- /tmp/releases
      - run: ./bazelw run //packaging:source -- /tmp/releases
      - run: ./bazelw run //packaging:release -- /tmp/releases
      - uses: actions/upload-artifact@v4
        with:
          name: releases
          path: /tmp/releases

  native:
    needs: releases
    strategy:
      fail-fast: false
      matrix:
        runner: [windows-latest, macos-latest, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 120
    defaults:
      run:
        shell: bash -el {0}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: releases
      - run: mkdir source && tar -xzf clblast-*-source.tar.gz -C source --strip-components 1

      # The runners have no GPU, so each gets a driver for its CPU.
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y libopenblas-dev ocl-icd-opencl-dev opencl-clhpp-headers pocl-opencl-icd
      - if: runner.os == 'Windows'
        uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: tests
          create-args: intel-opencl-rt khronos-opencl-icd-loader opencl-headers openblas
      - if: runner.os == 'Windows'
        run: |
          prefix=$(cygpath -m "$CONDA_PREFIX")/Library
          driver=$(find "$prefix" -name intelocl64.dll | head -n 1)
          reg add 'HKLM\SOFTWARE\Khronos\OpenCL\Vendors' //v "$(cygpath -w "$driver")" //t REG_DWORD //d 0 //f
          echo "CMAKE_PREFIX_PATH=$prefix" >>"$GITHUB_ENV"
      - if: runner.os == 'macOS'
        run: |
          brew install openblas opencl-icd-loader pocl
          echo "CMAKE_PREFIX_PATH=$(brew --prefix openblas)" >>"$GITHUB_ENV"

      - name: Build
        run: |
          cmake -S source -B build -DCLBLAST_BUILD_TESTS=ON
          cmake --build build --config Release --parallel 4
          cmake --install build --config Release --prefix "clblast-$RUNNER_OS-$RUNNER_ARCH"
          tar -czf "clblast-$RUNNER_OS-$RUNNER_ARCH.tar.gz" "clblast-$RUNNER_OS-$RUNNER_ARCH"
      - name: Link again, with a loader that finds POCL in place of Apple's framework
        if: runner.os == 'macOS'
        run: |
          cmake build "-DOpenCL_LIBRARY=$(brew --prefix opencl-icd-loader)/lib/libOpenCL.dylib"
          cmake --build build --parallel 4
          echo "OCL_ICD_VENDORS=$(brew --prefix)/etc/OpenCL/vendors" >>"$GITHUB_ENV"
      - run: ctest --test-dir build --build-config Release --parallel 2 --output-on-failure --timeout 3600
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: clblast-${{ runner.os }}-${{ runner.arch }}.tar.gz

  android:
    needs: releases
    strategy:
      matrix:
        abi: [arm64-v8a, armeabi-v7a]
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      ABI: ${{ matrix.abi }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: releases
      - run: mkdir source && tar -xzf clblast-*-source.tar.gz -C source --strip-components 1
      # The NDK has no OpenCL. Khronos's loader is only linked against: a phone has its own.
      - name: Build
        run: |
          flags=("-DCMAKE_TOOLCHAIN_FILE=$ANDROID_NDK_LATEST_HOME/build/cmake/android.toolchain.cmake"
            "-DANDROID_ABI=$ABI" -DANDROID_PLATFORM=24 -DCMAKE_BUILD_TYPE=Release)
          for part in Headers ICD-Loader; do
            git clone --depth 1 --branch v2024.10.24 "https://github.com/KhronosGroup/OpenCL-$part"
          done
          cmake -S OpenCL-ICD-Loader -B loader "${flags[@]}" -DBUILD_TESTING=OFF \
            "-DOPENCL_ICD_LOADER_HEADERS_DIR=$PWD/OpenCL-Headers"
          cmake --build loader --parallel 4
          cmake -S source -B build "${flags[@]}" \
            "-DOpenCL_INCLUDE_DIR=$PWD/OpenCL-Headers" "-DOpenCL_LIBRARY=$PWD/loader/libOpenCL.so"
          cmake --build build --parallel 4

  emulated:
    strategy:
      fail-fast: false
      matrix:
        system: [windows, macos, arm, x86_32]
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 120
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - run: testing/systems/${{ matrix.system }}.sh

  publish:
    if: github.ref_type == 'tag'
    needs: [native, android, emulated]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes ./*.tar.gz ./*.whl
        env:
          GH_TOKEN: ${{ github.token }}
