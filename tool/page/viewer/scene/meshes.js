// Meshes on the graphics card: those that the program sends, and the shapes of their instances.

/** Lists of triangles, with a position and a normal for each corner. */
const SCENE_SHAPES = (() => {
  const quad = ([a, b, c, d]) => [a, b, c, a, c, d].flat();
  const SQUARE = [[0, 0], [1, 0], [1, 1], [0, 1]];

  function box(low, high, hasBottom = false) {
    const face = (axis, sign) => {
      const corners = SQUARE.map((bits) => {
        const [point, normal] = [[], [0, 0, 0]];
        [sign > 0, ...bits].forEach((bit, i) => (point[(axis + i) % 3] = (bit ? high : low)[(axis + i) % 3]));
        normal[axis] = sign;
        return [...point, ...normal];
      });
      return axis === 1 && sign < 0 && !hasBottom ? [] : quad(sign > 0 ? corners : corners.reverse());
    };
    return [0, 1, 2].flatMap((axis) => [...face(axis, 1), ...face(axis, -1)]);
  }

  function cylinder(sides) {
    const outwards = (side) => [Math.sin((2 * Math.PI * side) / sides), 0, Math.cos((2 * Math.PI * side) / sides)];
    const rim = (side, y, normal = outwards(side)) => [outwards(side)[0] / 2, y, outwards(side)[2] / 2, ...normal];
    const cap = (from, to, y) => [0, y, 0, 0, 2 * y, 0, ...[from, to].flatMap((side) => rim(side, y, [0, 2 * y, 0]))];
    const slice = (_, side) => [
      ...quad(SQUARE.map(([next, up]) => rim(side + next, up - 0.5))),
      ...cap(side, side + 1, 0.5),
      ...cap(side + 1, side, -0.5),
    ];
    return Array.from({ length: sides }, slice).flat();
  }

  const unit = [[-0.5, -0.5, -0.5], [0.5, 0.5, 0.5]];
  // A wire is cut into lengths, as its width on the screen does not run evenly.
  const LENGTHS = 12;
  const ribbon = (_, i) => quad(SQUARE.map(([next, side]) => [(i + next) / LENGTHS, 2 * side - 1, 0, 0, 0, 0]));
  return {
    box: box(...unit, true),
    cylinder: cylinder(24),
    sleeper: box(...unit),
    // A plate, a clip on the rail's foot, its bolt, and a screw.
    fastening: [
      ...box([0, 0, -0.08], [0.175, 0.014, 0.08]),
      ...box([0.04, 0, -0.036], [0.118, 0.042, 0.036]),
      ...box([0.072, 0, -0.015], [0.102, 0.08, 0.015]),
      ...box([0.132, 0, 0.028], [0.162, 0.04, 0.058]),
    ],
    wire: Array.from({ length: LENGTHS }, ribbon).flat(),
  };
})();

/** What is drawn in one call. The layouts are those of mesh.rs, and the locations those of shaders.js. */
export class SceneMesh {
  static #INSTANCE_AT = 5;
  static #SHAPE_OF = { wood: 'sleeper', concrete: 'sleeper', fastening: 'fastening', wire: 'wire' };
  #gl;
  #array;
  #buffers = [];

  /** Makes the instance of whatever has none the identity. */
  static prepare(gl) {
    for (const column of [0, 1, 2, 3]) {
      gl.vertexAttrib4fv(SceneMesh.#INSTANCE_AT + column, [0, 1, 2, 3].map((row) => Number(row === column)));
    }
  }

  /** One of `SCENE_SHAPES` alone. */
  static shape(gl, name) {
    const mesh = new SceneMesh(gl);
    mesh.#addShape(name);
    mesh.draw = mesh.#drawing(() => gl.drawArrays(gl.TRIANGLES, 0, SCENE_SHAPES[name].length / 6));
    return mesh;
  }

  /**
   * @param {object} header A mesh as the program lists it.
   * @param {(bytes: number) => Uint8Array} take Gives the next bytes of the reply.
   */
  static received(gl, header, take) {
    const { finish, origin, low, high } = header;
    const mesh = Object.assign(new SceneMesh(gl), { finish, origin, low, high, switch: header.switch });
    const shape = SceneMesh.#SHAPE_OF[finish];
    mesh.#fill(gl.ARRAY_BUFFER, take(header.vertices));
    if (shape) {
      for (const column of [0, 1, 2, 3]) {
        mesh.#point(SceneMesh.#INSTANCE_AT + column, 4, 64, 16 * column);
        gl.vertexAttribDivisor(SceneMesh.#INSTANCE_AT + column, 1);
      }
      mesh.#addShape(shape);
      const counts = [SCENE_SHAPES[shape].length / 6, header.vertices / 64];
      mesh.draw = mesh.#drawing(() => gl.drawArraysInstanced(gl.TRIANGLES, 0, ...counts));
      return mesh;
    }
    mesh.#point(0, 3, 36, 0);
    mesh.#point(1, 3, 36, 12);
    mesh.#point(2, 2, 36, 24);
    mesh.#point(3, 4, 36, 32, gl.UNSIGNED_BYTE);
    if (header.thrown) mesh.#fill(gl.ARRAY_BUFFER, take(header.thrown));
    mesh.#point(4, 3, 36, 0);
    mesh.#fill(gl.ELEMENT_ARRAY_BUFFER, take(header.indices));
    mesh.draw = mesh.#drawing(() => gl.drawElements(gl.TRIANGLES, header.indices / 4, gl.UNSIGNED_INT, 0));
    return mesh;
  }

  constructor(gl) {
    this.#gl = gl;
    this.#array = gl.createVertexArray();
    gl.bindVertexArray(this.#array);
  }

  release() {
    this.#gl.deleteVertexArray(this.#array);
    for (const buffer of this.#buffers) this.#gl.deleteBuffer(buffer);
  }

  #drawing(call) {
    return () => {
      this.#gl.bindVertexArray(this.#array);
      call();
    };
  }

  #fill(target, contents) {
    const buffer = this.#gl.createBuffer();
    this.#gl.bindBuffer(target, buffer);
    this.#gl.bufferData(target, contents, this.#gl.STATIC_DRAW);
    this.#buffers.push(buffer);
  }

  #point(location, size, stride, offset, type = this.#gl.FLOAT) {
    this.#gl.enableVertexAttribArray(location);
    this.#gl.vertexAttribPointer(location, size, type, false, stride, offset);
  }

  #addShape(name) {
    this.#fill(this.#gl.ARRAY_BUFFER, new Float32Array(SCENE_SHAPES[name]));
    this.#point(0, 3, 24, 0);
    this.#point(1, 3, 24, 12);
  }
}
