export { readColumn } from '../formats/tables/column.ts';
export { readImage } from '../formats/pictures/image.ts';
export { describeFile } from '../formats/seal/describe.ts';
export { parametersOfKey, readKey, readParameters, readValue } from '../formats/seal/read.ts';
export { saveFor } from '../formats/seal/write.ts';
export { readArray } from '../formats/numpy/array.ts';
export { readTable } from '../formats/tables/table.ts';
