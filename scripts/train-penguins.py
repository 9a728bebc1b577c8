"""Trains the model of the "Trained model" example and of its lesson, and writes it into public/data.

    pip install scikit-learn==1.9.1 skl2onnx==1.20.0
    python scripts/train-penguins.py
"""

from pathlib import Path

import numpy as np
from skl2onnx import to_onnx
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

DATA = Path(__file__).parent.parent / "public" / "data"
COLUMNS = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]


def main() -> None:
    table = np.genfromtxt(DATA / "penguins.csv", delimiter=",", names=True, dtype=None, missing_values="NA", usemask=True)
    table = table[~table[COLUMNS[0]].mask].data
    sizes = np.stack([table[column] for column in COLUMNS], axis=1).astype(np.float32)
    known, unseen, answers, right = train_test_split(sizes, table["species"], random_state=2014)

    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(known, answers)
    print(f"Trained on {len(known)}; right on {(model.predict(unseen) == right).sum()} of {len(unseen)} others.")
    (DATA / "penguins.onnx").write_bytes(to_onnx(model, known[:1], name="penguins").SerializeToString())
    np.savetxt(DATA / "penguin-sizes.csv", sizes, "%g", ",", header=",".join(COLUMNS), comments="")


if __name__ == "__main__":
    main()
