/* Keeps the instances of batches in the GPU's memory, for as long as frames go on showing them. */
#pragma once

#include "render/frame/frame.h"
#include "render/gpu/gl.h"

typedef struct BatchBuffer {
    uint32_t batch_id;
    GLuint buffer;
    bool is_used;
} BatchBuffer;

/* Zeroed, it is empty. The buffers go with their context. */
typedef ARRAY(BatchBuffer) BatchBuffers;

/* Uploads the frame's new batches, and drops those that it lacks. That may rebind GL_ARRAY_BUFFER. */
void batch_buffers_update(BatchBuffers *buffers, const Gl *gl, const DrawFrame *frame);

/* For a batch of that frame. */
GLuint batch_buffer(const BatchBuffers *buffers, const DrawBatch *batch);
