// The enumerations of the C++ interface. Include clblast.h rather than this.

#ifndef CLBLAST_ENUMS_H_
#define CLBLAST_ENUMS_H_

namespace clblast {

// What every function returns. GetLastErrorMessage() tells more.
enum class StatusCode {
  kSuccess = 0,

  // OpenCL's errors keep their numbers, whether listed here or not.
  kOpenCLCompilerNotAvailable = -3,
  kTempBufferAllocFailure = -4,
  kOpenCLOutOfResources = -5,
  kOpenCLOutOfHostMemory = -6,
  kOpenCLBuildProgramFailure = -11,
  kInvalidValue = -30,
  kInvalidCommandQueue = -36,
  kInvalidMemObject = -38,
  kInvalidBinary = -42,
  kInvalidBuildOptions = -43,
  kInvalidProgram = -44,
  kInvalidProgramExecutable = -45,
  kInvalidKernelName = -46,
  kInvalidKernelDefinition = -47,
  kInvalidKernel = -48,
  kInvalidArgIndex = -49,
  kInvalidArgValue = -50,
  kInvalidArgSize = -51,
  kInvalidKernelArgs = -52,
  kInvalidLocalNumDimensions = -53,
  kInvalidLocalThreadsTotal = -54,
  kInvalidLocalThreadsDim = -55,
  kInvalidGlobalOffset = -56,
  kInvalidEventWaitList = -57,
  kInvalidEvent = -58,
  kInvalidOperation = -59,
  kInvalidBufferSize = -61,
  kInvalidGlobalWorkSize = -63,

  // Mistakes in the arguments. The last letter names the operand.
  kNotImplemented = -1024,
  kInvalidMatrixA = -1022,
  kInvalidMatrixB = -1021,
  kInvalidMatrixC = -1020,
  kInvalidVectorX = -1019,
  kInvalidVectorY = -1018,
  kInvalidDimension = -1017,
  kInvalidLeadDimA = -1016,
  kInvalidLeadDimB = -1015,
  kInvalidLeadDimC = -1014,
  kInvalidIncrementX = -1013,
  kInvalidIncrementY = -1012,
  kInsufficientMemoryA = -1011,
  kInsufficientMemoryB = -1010,
  kInsufficientMemoryC = -1009,
  kInsufficientMemoryX = -1008,
  kInsufficientMemoryY = -1007,

  // Errors that other BLAS libraries do not have.
  kInsufficientMemoryTemp = -2050,
  kInvalidBatchCount = -2049,
  kInvalidOverrideKernel = -2048,
  kMissingOverrideParameter = -2047,
  kInvalidLocalMemUsage = -2046,
  kNoHalfPrecision = -2045,
  kNoDoublePrecision = -2044,
  kInvalidVectorScalar = -2043,
  kInsufficientMemoryScalar = -2042,
  kDatabaseError = -2041,
  kUnknownError = -2040,
  kUnexpectedError = -2039,
  kInvalidVectorZ = -2038,
  kInvalidIncrementZ = -2037,
  kInsufficientMemoryZ = -2036,
};

// How a matrix lies in its buffer: row after row, or column after column.
enum class Layout {
  kRowMajor = 101,
  kColMajor = 102,
};

// op(A): A, its transpose, or its conjugate transpose.
enum class Transpose {
  kNo = 111,
  kYes = 112,
  kConjugate = 113,
};

// Which triangle of a square matrix is stored.
enum class Triangle {
  kUpper = 121,
  kLower = 122,
};

// With kUnit, the diagonal counts as ones and is not read.
enum class Diagonal {
  kNonUnit = 131,
  kUnit = 132,
};

// The side of the product on which the square matrix A stands.
enum class Side {
  kLeft = 141,
  kRight = 142,
};

// kConvolution flips both axes of a convolution kernel.
enum class KernelMode {
  kCrossCorrelation = 151,
  kConvolution = 152,
};

// An element type, for the parameter functions.
enum class Precision {
  kHalf = 16,
  kSingle = 32,
  kDouble = 64,
  kComplexSingle = 3232,
  kComplexDouble = 6464,
  kAny = -1,
};

}  // namespace clblast

#endif  // CLBLAST_ENUMS_H_
