#include "render/gpu/batch_buffers.h"

static BatchBuffer *find(const BatchBuffers *buffers, const DrawBatch *batch) {
    for (size_t i = 0; i < buffers->count; i++)
        if (buffers->items[i].batch_id == batch->id) return &buffers->items[i];
    return NULL;
}

void batch_buffers_update(BatchBuffers *buffers, const Gl *gl, const DrawFrame *frame) {
    for (size_t i = 0; i < frame->batches.count; i++) {
        const DrawBatch *batch = &frame->batches.items[i];
        BatchBuffer *kept = find(buffers, batch);
        if (!kept) {
            *(kept = array_push(buffers)) = (BatchBuffer){.batch_id = batch->id};
            gl->GenBuffers(1, &kept->buffer);
            gl->BindBuffer(GL_ARRAY_BUFFER, kept->buffer);
            gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(batch->count * sizeof(DrawInstance)),
                           batch->instances, GL_STATIC_DRAW);
        }
        kept->is_used = true;
    }
    for (size_t i = buffers->count; i-- > 0;) {
        BatchBuffer *kept = &buffers->items[i];
        if (kept->is_used) {
            kept->is_used = false;
            continue;
        }
        gl->DeleteBuffers(1, &kept->buffer);
        *kept = buffers->items[--buffers->count];
    }
}

GLuint batch_buffer(const BatchBuffers *buffers, const DrawBatch *batch) {
    return find(buffers, batch)->buffer;
}
