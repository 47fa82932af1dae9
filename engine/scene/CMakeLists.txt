# Figures and their components.
add_library(scene STATIC
  animation.c blob.c body.c brush.c camera.c drawing.c emitter.c extent.c figure.c figure_list.c font_holder.c hash.c
  held_assets.c joint.c labels.c lifetime.c object.c paint.c picture.c placement.c scene.c snapshot.c sound.c
  shader.c sprite.c surface.c tile_grid.c tile_layer.c tile_layout.c tile_set.c transform.c
  flow_field.c tile_path.c tile_sight.c tile_walls.c)
target_link_libraries(scene PUBLIC assets)
