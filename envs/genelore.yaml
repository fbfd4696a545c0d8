# What the jobs need under `--sdm conda`. Snakemake and genelore themselves come from the launching environment.
channels: [conda-forge]
dependencies:
  - python >=3.11
  - biopython >=1.85
  - charset-normalizer >=3.4
  - filelock >=3.16
  - goatools >=1.4
  - h5py >=3.12
  - imbalanced-learn >=0.14
  - jinja2 >=3.1
  - joblib >=1.4
  - numpy >=2.1
  - pandas >=3.0
  - pip >=23
  - platformdirs >=4.3
  - psutil >=6
  - pyarrow >=19
  - pydantic >=2.11
  - python-calamine >=0.4
  - pyyaml >=6
  - requests >=2.32
  - rich >=14
  - scikit-learn >=1.7
  - scipy >=1.17
  - tenacity >=9
  - threadpoolctl >=3.5
  - tqdm >=4.66
  - xopen >=2
