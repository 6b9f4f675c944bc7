// Draws one picture: first what the sun sees, for the shadows, and then what the camera sees.

import { SceneMesh } from 'page/viewer/scene/meshes.js';
import { SCENE_SHADERS } from 'page/viewer/scene/shaders.js';
import { Space } from 'page/viewer/scene/space.js';
import { SceneTextures } from 'page/viewer/scene/textures.js';

/** @typedef {{shape: 'box' | 'cylinder', matrix: number[], colour: Vector}} SceneSolid */
/**
 * @typedef {object} ScenePicture
 * @property {SceneLens} lens
 * @property {SceneMesh[]} meshes
 * @property {number} sleepersM The distance from which sleepers are only painted.
 * @property {SceneSolid[]} solids
 * @property {(track: number) => number} thrown How far a switch has moved to its path 1, from 0 to 1.
 */

export class ScenePainter {
  /** In the order of drawing, which lets the depth test spare most of the work. */
  static #FINISHES = {
    rail: { program: 'rail', casts: true, picks: true },
    fastening: { program: 'shape', casts: true, leastPixelM: 0.03, colour: [0.075, 0.045, 0.03], wear: [0, 1, 0] },
    wood: { program: 'shape', casts: true, fades: true, colour: [0.125, 0.094, 0.07], wear: [1, 0.5, 1] },
    concrete: { program: 'shape', casts: true, fades: true, colour: [0.3, 0.285, 0.255], wear: [0, 0.8, 1] },
    road: { program: 'road', picks: true },
    ballast: { program: 'ballast', picks: true },
    water: { program: 'water', picks: true },
  };
  /** The ground has the last of the depth buffer, so it hides nothing but itself. */
  static #GROUND_DEPTH = 0.9;
  static #SHADOW_PX = 2048;
  /** A click finds a track that is within half of this. */
  static #PICK_PX = 15;

  #gl;
  #programs;
  #shapes;
  #targets;
  #program;

  constructor(gl) {
    this.#gl = gl;
    // The browser compiles them in the background, until one is first used.
    this.#programs = new Map(Object.entries(SCENE_SHADERS).map(([name, texts]) => [name, this.#compile(texts)]));
    this.#shapes = { box: SceneMesh.shape(gl, 'box'), cylinder: SceneMesh.shape(gl, 'cylinder') };
    SceneMesh.prepare(gl);
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE);
  }

  /** The first call also makes the textures, while the program works on the first geometry. */
  clear() {
    const gl = this.#gl;
    this.#targets ??= this.#makeTextures();
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  }

  /**
   * @param {ScenePicture} picture
   * @param {number[]} areaPx Its x, y, width and height, from the bottom left.
   */
  paint(picture, areaPx) {
    const gl = this.#gl;
    const { lens, solids, meshes } = picture;
    if (meshes.length === 0) return;
    const finishes = Object.entries(ScenePainter.#FINISHES);
    const sun = lens.sunlight(ScenePainter.#SHADOW_PX, solids[0]?.matrix.slice(12, 15));

    this.#startMask(this.#targets.shadow, ScenePainter.#SHADOW_PX, sun.projection);
    this.#drawSolids(picture);
    for (const [name, { casts }] of finishes) {
      if (casts) this.#drawMeshes(picture, this.#shown(picture, name, sun.projection));
    }

    const uniforms = {
      uProjection: lens.projection.matrix,
      uSunlight: sun.projection.matrix,
      uTexelM: [sun.texelM],
      uWrap: [16, 4096].flatMap((periodM) => [lens.eye[0] % periodM, lens.eye[2] % periodM]),
      uForward: lens.forward,
      'uSpans[0]': lens.spans,
      uPixelRad: [lens.pixelRad],
      uSleepersM: [picture.sleepersM],
      uNearM: [lens.nearM],
      uStones: [0],
      uNoise: [1],
      uShadow: [2],
    };
    const layer = (name, program = name, more = {}) => {
      const meshes = this.#shown(picture, name, lens.projection);
      if (meshes.length) this.#use(program, { ...uniforms, ...more });
      this.#drawMeshes(picture, meshes);
    };
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(...areaPx);
    gl.enable(gl.CULL_FACE);
    gl.depthRange(0, ScenePainter.#GROUND_DEPTH);
    if (solids.length) this.#use('shape', { ...uniforms, uWear: [0, 0, 0] });
    this.#drawSolids(picture);
    for (const [name, { program, colour, wear }] of finishes) layer(name, program, { uColour: colour, uWear: wear });
    gl.depthRange(ScenePainter.#GROUND_DEPTH, 1);
    layer('ground');
    this.#use('sky', uniforms);
    gl.bindVertexArray(null);
    gl.drawArrays(gl.TRIANGLES, 0, 3);

    gl.depthRange(0, ScenePainter.#GROUND_DEPTH);
    gl.disable(gl.CULL_FACE);
    gl.enable(gl.BLEND);
    layer('wire');
    gl.disable(gl.BLEND);
  }

  /**
   * The track that is drawn nearest to a point of a picture.
   * @param {ScenePicture} picture
   * @param {number[]} point From -1 to 1, rightwards and upwards.
   * @param {number[]} sizePx
   * @returns {number | null}
   */
  pick(picture, point, sizePx) {
    const [gl, side] = [this.#gl, ScenePainter.#PICK_PX];
    const projection = picture.lens.projection.detail(point, sizePx.map((px) => px / side));
    this.#startMask(this.#targets.pick, side, projection);
    for (const [name, { picks }] of Object.entries(ScenePainter.#FINISHES)) {
      if (picks) this.#drawMeshes(picture, this.#shown(picture, name, projection));
    }
    const pixels = new Uint8Array(4 * side * side);
    gl.readPixels(0, 0, side, side, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    let [track, leastPx] = [null, Infinity];
    for (let i = 0; i < side * side; i++) {
      const [low, middle, high, isDrawn] = pixels.subarray(4 * i);
      const offPx = Math.hypot((i % side) - (side >> 1), Math.floor(i / side) - (side >> 1));
      if (isDrawn && offPx < leastPx) [track, leastPx] = [low | (middle << 8) | (high << 16), offPx];
    }
    return track;
  }

  #startMask(target, sidePx, projection) {
    const gl = this.#gl;
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    gl.viewport(0, 0, sidePx, sidePx);
    gl.depthRange(0, 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    this.#use('mask', { uProjection: projection.matrix });
  }

  /** The meshes of a finish that are in a projection, and not too far off to be made out. */
  #shown({ meshes, lens, sleepersM }, finish, projection) {
    const MARGIN_M = 0.5;
    const { fades, leastPixelM = Infinity } = ScenePainter.#FINISHES[finish] ?? {};
    const reachM = fades ? sleepersM : leastPixelM / lens.pixelRad;
    return meshes.filter((mesh) => {
      if (mesh.finish !== finish) return false;
      const corner = (values, marginM) => values.map((m, i) => m + marginM + mesh.origin[i] - lens.eye[i]);
      const [low, high] = [corner(mesh.low, -MARGIN_M), corner(mesh.high, MARGIN_M)];
      return projection.shows(low, high) && Math.hypot(...low.map((m, i) => Math.max(m, -high[i], 0))) < reachM;
    });
  }

  #drawMeshes({ lens, sleepersM, thrown }, meshes) {
    for (const mesh of meshes) {
      const offset = Space.between(lens.eye, mesh.origin);
      this.#set('uPlace', [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...offset, 1]);
      this.#set('uThrown', [mesh.switch === null ? 0 : thrown(mesh.switch)]);
      this.#set('uFadeM', [ScenePainter.#FINISHES[mesh.finish]?.fades ? sleepersM : 0]);
      mesh.draw();
    }
  }

  #drawSolids({ lens, solids }) {
    for (const { shape, matrix, colour } of solids) {
      this.#set('uPlace', Array.from(matrix, (value, i) => value - (lens.eye[i - 12] ?? 0)));
      this.#set('uThrown', [0]);
      this.#set('uFadeM', [0]);
      // In full sun, the solid has about the colour that was asked for.
      this.#set('uColour', colour.map((value) => 0.6 * value * value));
      this.#shapes[shape].draw();
    }
  }

  #compile(texts) {
    const gl = this.#gl;
    const program = gl.createProgram();
    const shaders = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((type, i) => {
      const shader = gl.createShader(type);
      gl.shaderSource(shader, texts[i]);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      return shader;
    });
    gl.linkProgram(program);
    return { program, shaders };
  }

  /** For each uniform of a program, a function that sets it from a list of numbers. */
  #setters({ program, shaders }) {
    const gl = this.#gl;
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
      const logs = [...shaders.map((shader) => gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(program)];
      throw new Error(logs.join('\n'));
    }
    const calls = { [gl.FLOAT]: 'uniform1fv', [gl.FLOAT_VEC3]: 'uniform3fv', [gl.FLOAT_VEC4]: 'uniform4fv' };
    const setter = (_, index) => {
      const { name, type } = gl.getActiveUniform(program, index);
      const location = gl.getUniformLocation(program, name);
      if (type === gl.FLOAT_MAT4) return [name, (values) => gl.uniformMatrix4fv(location, false, values)];
      return [name, (values) => gl[calls[type] ?? 'uniform1iv'](location, values)];
    };
    return new Map(Array.from({ length: gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS) }, setter));
  }

  #use(name, uniforms) {
    this.#program = this.#programs.get(name);
    this.#program.setters ??= this.#setters(this.#program);
    this.#gl.useProgram(this.#program.program);
    for (const [uniform, values] of Object.entries(uniforms)) this.#set(uniform, values);
  }

  #set(uniform, values) {
    this.#program.setters.get(uniform)?.(values);
  }

  /** Each texture stays bound to its unit. Returns the framebuffers. */
  #makeTextures() {
    const gl = this.#gl;
    const texture = (unit, format, side, levels = 1) => {
      const made = gl.createTexture();
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, made);
      gl.texStorage2D(gl.TEXTURE_2D, levels, format, side, side);
      return made;
    };
    const setting = (name, value) => gl.texParameteri(gl.TEXTURE_2D, name, value);
    // Mesa's software renderer takes minutes for a frame with this filter.
    const anisotropy = !gl.getParameter(gl.RENDERER)?.includes('llvmpipe') && gl.getExtension('EXT_texture_filter_anisotropic');
    [SceneTextures.stones(), SceneTextures.noise()].forEach(({ side, pixels }, unit) => {
      texture(unit, gl.RGBA8, side, Math.log2(side) + 1);
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, side, side, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      gl.generateMipmap(gl.TEXTURE_2D);
      setting(gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
      if (anisotropy) setting(anisotropy.TEXTURE_MAX_ANISOTROPY_EXT, 8);
    });

    const target = (depth, colours = null) => {
      const made = gl.createFramebuffer();
      gl.bindFramebuffer(gl.FRAMEBUFFER, made);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, depth, 0);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, colours, 0);
      return made;
    };
    const shadow = target(texture(2, gl.DEPTH_COMPONENT16, ScenePainter.#SHADOW_PX));
    setting(gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    setting(gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    const formats = [gl.DEPTH_COMPONENT24, gl.RGBA8];
    return { shadow, pick: target(...formats.map((format) => texture(3, format, ScenePainter.#PICK_PX))) };
  }
}
