// The capture target's input: a frame record and the chunks of its blobs, as a .tcap holds them but
// with no checksum to satisfy.
#pragma once

#include <vector>

#include "capture/frame/frame.h"
#include "tests/fuzz/common/mutation.h"

namespace tilecast::fuzz {

struct OpenCapture {
  Frame frame;               // without its `blobs`, and not validated
  std::vector<Bytes> blobs;  // by id

  BlobId add(Bytes blob);
};

Bytes pack(const OpenCapture& capture);

// Through the reader's own decoder and blob table. Throws InputError.
OpenCapture unpack(ByteSpan input);

}  // namespace tilecast::fuzz
