#pragma once

#include <onnxruntime/core/session/onnxruntime_cxx_api.h>

/// ONNX Runtime as the encoders use it.
namespace vouch::models {

/// The domain of the operators that wrap kernels.hpp. Their inputs and outputs are in runtime.cpp.
constexpr const char* kOperatorDomain = "vouch";

constexpr const char* kGraphInput = "words";
constexpr const char* kGraphOutput = "result";

const Ort::Env& runtime_environment();

/// For a session that knows those operators, and runs on the calling thread alone.
Ort::SessionOptions session_options();

}  // namespace vouch::models
