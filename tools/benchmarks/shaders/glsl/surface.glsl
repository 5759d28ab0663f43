// What passes from stage to stage.
#define SURFACE Surface { vec3 position; vec3 normal; vec4 tangent; vec2 uv; vec4 color; flat uint instance; }
