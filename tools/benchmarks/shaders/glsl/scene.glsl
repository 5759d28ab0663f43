struct Light {
    vec4 position; // w is its range
    vec4 color;
    vec4 direction; // w is the cosine of its cone
};

layout(set = 0, binding = 0) uniform Scene {
    mat4 viewProjection;
    mat4 inverseViewProjection;
    mat4 shadowProjections[4];
    vec4 eye; // w is the time
    vec4 fog;
    vec4 screen; // its size, and the inverse of that
    vec4 splits;
    Light lights[16];
    int lightCount;
} scene;

layout(push_constant) uniform Draw {
    mat4 model;
    vec4 tint;
    vec4 factors;
    uint material;
} draw;

const float PI = 3.14159265;

float hash(vec2 point) {
    return fract(sin(dot(point, vec2(12.9898, 78.233))) * 43758.5453);
}

float noise(vec2 point) {
    vec2 cell = floor(point), part = smoothstep(0.0, 1.0, fract(point));
    return mix(mix(hash(cell), hash(cell + vec2(1, 0)), part.x), mix(hash(cell + vec2(0, 1)), hash(cell + 1.0), part.x), part.y);
}

vec3 reflected(vec3 normal, vec3 view, vec3 light, vec3 albedo, float metal, float roughness) {
    vec3 halfway = normalize(view + light);
    float facingLight = max(dot(normal, light), 0.0), facingView = max(dot(normal, view), 1e-3);
    float alpha = roughness * roughness, slope = pow(max(dot(normal, halfway), 0.0), 2.0) * (alpha * alpha - 1.0) + 1.0;
    float k = alpha / 2.0, shadowing = 1.0 / ((facingLight * (1.0 - k) + k) * (facingView * (1.0 - k) + k));
    vec3 head = mix(vec3(0.04), albedo, metal), fresnel = head + (1.0 - head) * pow(1.0 - max(dot(halfway, view), 0.0), 5.0);
    return ((1.0 - fresnel) * (1.0 - metal) * albedo / PI + fresnel * alpha * alpha / (4.0 * PI * slope * slope) * shadowing) * facingLight;
}

vec3 lit(Light light, vec3 position, vec3 normal, vec3 albedo, float metal, float roughness) {
    vec3 toLight = light.position.xyz - position;
    float far = length(toLight);
    if (far > light.position.w) {
        return vec3(0);
    }
    float cone = smoothstep(light.direction.w, light.direction.w + 0.1, dot(-toLight / far, light.direction.xyz));
    return light.color.rgb * cone / (far * far + 1.0)
        * reflected(normal, normalize(scene.eye.xyz - position), toLight / far, albedo, metal, roughness);
}
