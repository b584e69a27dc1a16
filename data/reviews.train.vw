-1 |text we went with friends and the script is rather lifeless and the dialogue is lifeless and the photography is boring
1 |text i saw it last night and the direction is not lifeless and the soundtrack is simply gripping and the ending is not awful and the dialogue is not forgettable
-1 |text it runs two hours and the cast is simply awful and the ending is not charming and the dialogue is confusing
1 |text it runs two hours and the pacing is rather lifeless and the cast is simply superb
1 |text i saw it last night and the photography is not predictable and the dialogue is great
1 |text it is a sequel and the cast is fresh and the pacing is convincing and the dialogue is simply great
1 |text we went with friends and the script is moving and the acting is rather funny and the soundtrack is not lifeless
1 |text i saw it last night and the ending is not clumsy and the acting is simply clever and the cast is rather moving
1 |text it runs two hours and the cast is rather great and the soundtrack is really gripping and the ending is rather charming and the pacing is really gripping
-1 |text we went with friends and the soundtrack is not clever and the cast is not superb and the script is really predictable and the ending is not convincing
1 |text i saw it last night and the direction is simply memorable and the photography is not tedious and the cast is really great
-1 |text it is a sequel and the direction is rather confusing and the soundtrack is simply forgettable and the plot is predictable
1 |text it is a sequel and the plot is fresh and the script is fresh
1 |text we went with friends and the photography is memorable and the dialogue is gripping and the plot is great and the script is not lifeless
-1 |text we went with friends and the pacing is flat and the acting is rather boring and the soundtrack is rather clumsy
-1 |text i saw it last night and the photography is simply tedious and the cast is not moving
1 |text it is a sequel and the photography is dull and the dialogue is rather moving and the acting is really great and the cast is rather flat
-1 |text i saw it last night and the plot is rather dull and the photography is not convincing and the pacing is not funny and the direction is not superb
1 |text i saw it last night and the cast is simply fresh and the script is gripping and the soundtrack is really charming and the direction is really funny
-1 |text it runs two hours and the cast is rather flat and the dialogue is forgettable
-1 |text i saw it last night and the direction is not gripping and the cast is really confusing and the acting is rather dull and the pacing is clever
-1 |text we went with friends and the photography is not superb and the ending is rather flat and the cast is really forgettable
1 |text i saw it last night and the cast is not fresh and the plot is really funny
-1 |text i saw it last night and the pacing is simply boring and the acting is not charming and the photography is not superb and the cast is really forgettable
1 |text it is a sequel and the photography is clever and the direction is moving and the pacing is really convincing and the soundtrack is not boring
1 |text i saw it last night and the acting is not forgettable and the dialogue is simply convincing and the photography is rather gripping
1 |text we went with friends and the cast is rather gripping and the direction is simply funny and the soundtrack is simply clever
-1 |text we went with friends and the dialogue is not moving and the acting is simply lifeless
-1 |text i saw it last night and the script is really predictable and the cast is awful
-1 |text we went with friends and the cast is rather confusing and the ending is really awful and the plot is not memorable and the dialogue is simply flat
1 |text it is a sequel and the script is rather funny and the dialogue is memorable and the cast is rather funny and the pacing is moving
-1 |text i saw it last night and the script is really confusing and the soundtrack is tedious and the cast is rather boring
-1 |text i saw it last night and the direction is really awful and the dialogue is not moving and the pacing is really dull and the soundtrack is not superb
1 |text it is a sequel and the ending is charming and the script is superb and the soundtrack is convincing
-1 |text i saw it last night and the photography is not convincing and the ending is really awful
1 |text it is a sequel and the dialogue is rather funny and the ending is simply gripping
1 |text i saw it last night and the direction is fresh and the plot is not dull and the photography is fresh and the dialogue is really convincing
1 |text it runs two hours and the direction is not flat and the ending is simply memorable and the script is rather convincing and the pacing is simply convincing
1 |text it runs two hours and the script is gripping and the soundtrack is awful and the direction is not predictable
-1 |text it runs two hours and the direction is simply forgettable and the ending is clumsy
-1 |text i saw it last night and the ending is not clever and the script is not fresh and the cast is not moving
1 |text we went with friends and the ending is great and the pacing is simply convincing and the cast is not lifeless and the soundtrack is rather charming
1 |text we went with friends and the direction is really fresh and the dialogue is not confusing
-1 |text it runs two hours and the script is flat and the ending is not great
-1 |text i saw it last night and the direction is rather tedious and the cast is not moving
1 |text we went with friends and the ending is forgettable and the soundtrack is not clumsy
1 |text it is a sequel and the ending is not lifeless and the soundtrack is not boring and the plot is funny
-1 |text it runs two hours and the script is really clumsy and the dialogue is really awful
-1 |text it is a sequel and the dialogue is really tedious and the direction is simply forgettable and the plot is not fresh
1 |text we went with friends and the photography is really convincing and the plot is really memorable and the acting is rather superb
1 |text i saw it last night and the dialogue is not flat and the acting is fresh and the script is really superb
-1 |text it is a sequel and the cast is confusing and the direction is really boring and the script is not moving
-1 |text we went with friends and the script is really awful and the pacing is not flat and the soundtrack is not memorable and the ending is not dull
-1 |text i saw it last night and the direction is really flat and the cast is simply tedious and the dialogue is predictable and the soundtrack is not convincing
-1 |text we went with friends and the photography is not moving and the dialogue is not memorable and the acting is really boring
-1 |text we went with friends and the pacing is not tedious and the direction is rather forgettable and the acting is simply predictable
1 |text it is a sequel and the plot is really funny and the ending is really charming and the cast is rather clever and the direction is simply moving
1 |text we went with friends and the photography is not clumsy and the ending is gripping
-1 |text it is a sequel and the acting is flat and the ending is awful
-1 |text it runs two hours and the photography is not superb and the direction is rather confusing and the dialogue is rather tedious
-1 |text it is a sequel and the soundtrack is rather dull and the cast is flat
1 |text it runs two hours and the pacing is not dull and the ending is simply superb
-1 |text it runs two hours and the cast is moving and the direction is really clumsy
-1 |text it runs two hours and the soundtrack is rather dull and the acting is not clever and the plot is rather boring and the pacing is not gripping
1 |text it is a sequel and the ending is simply gripping and the plot is rather fresh and the direction is memorable and the photography is rather charming
-1 |text we went with friends and the cast is really tedious and the pacing is rather dull and the dialogue is simply confusing
1 |text we went with friends and the pacing is fresh and the cast is gripping
1 |text it is a sequel and the pacing is not dull and the plot is rather gripping and the dialogue is not clumsy and the soundtrack is really fresh
1 |text i saw it last night and the cast is really superb and the dialogue is superb and the pacing is moving
1 |text i saw it last night and the photography is confusing and the plot is really charming and the dialogue is simply fresh and the pacing is convincing
-1 |text we went with friends and the photography is really boring and the acting is predictable and the pacing is simply predictable
1 |text we went with friends and the ending is fresh and the direction is really fresh and the dialogue is simply moving
1 |text it runs two hours and the direction is simply convincing and the photography is really charming
1 |text we went with friends and the ending is really convincing and the photography is not predictable and the script is simply funny
-1 |text i saw it last night and the pacing is flat and the dialogue is really lifeless
1 |text we went with friends and the acting is clever and the photography is rather fresh and the script is simply clever
1 |text it is a sequel and the direction is memorable and the dialogue is really funny and the script is funny and the photography is not awful
1 |text it runs two hours and the photography is convincing and the acting is memorable
1 |text it is a sequel and the pacing is gripping and the ending is not forgettable and the script is rather gripping
-1 |text we went with friends and the plot is really lifeless and the acting is not clever
1 |text we went with friends and the cast is not predictable and the acting is simply convincing and the photography is not clumsy
-1 |text i saw it last night and the direction is tedious and the plot is awful and the ending is really flat
-1 |text it runs two hours and the pacing is fresh and the ending is simply superb
1 |text it is a sequel and the soundtrack is not dull and the cast is really great and the pacing is not lifeless and the plot is gripping
1 |text i saw it last night and the cast is simply fresh and the photography is really convincing
1 |text we went with friends and the script is funny and the pacing is not awful and the dialogue is convincing
1 |text it runs two hours and the ending is simply funny and the soundtrack is not awful and the direction is not tedious
1 |text we went with friends and the cast is clever and the acting is not forgettable and the direction is superb
-1 |text it runs two hours and the acting is clumsy and the pacing is rather boring and the photography is predictable and the cast is not funny
1 |text i saw it last night and the plot is memorable and the ending is really superb and the script is forgettable
1 |text it is a sequel and the dialogue is clever and the direction is simply great
-1 |text it is a sequel and the pacing is really awful and the cast is not great and the soundtrack is forgettable
-1 |text i saw it last night and the plot is not funny and the ending is rather awful
1 |text i saw it last night and the script is rather clever and the cast is rather great and the direction is simply confusing
1 |text i saw it last night and the photography is simply clumsy and the direction is rather clever and the pacing is simply memorable and the script is not awful
-1 |text i saw it last night and the cast is predictable and the acting is really lifeless
1 |text it runs two hours and the script is rather great and the pacing is simply clumsy and the plot is simply moving
1 |text it runs two hours and the photography is not boring and the plot is really moving and the dialogue is superb
1 |text i saw it last night and the direction is convincing and the script is convincing and the cast is not flat
-1 |text it is a sequel and the acting is awful and the photography is rather awful and the script is confusing and the ending is not moving
-1 |text it runs two hours and the pacing is not great and the acting is forgettable and the dialogue is rather boring and the script is lifeless
-1 |text we went with friends and the direction is not superb and the photography is rather confusing
-1 |text we went with friends and the dialogue is not memorable and the cast is lifeless
1 |text it runs two hours and the photography is gripping and the script is clever
1 |text it runs two hours and the ending is really funny and the script is rather charming
-1 |text it runs two hours and the soundtrack is simply boring and the plot is simply lifeless and the ending is memorable
1 |text it runs two hours and the script is simply fresh and the ending is rather superb
1 |text it is a sequel and the script is simply predictable and the photography is memorable and the cast is not boring
-1 |text i saw it last night and the pacing is forgettable and the script is flat and the soundtrack is really flat
-1 |text it is a sequel and the soundtrack is not great and the dialogue is really clumsy
-1 |text it is a sequel and the dialogue is not funny and the acting is boring
1 |text it is a sequel and the cast is not boring and the plot is rather funny and the script is not lifeless
1 |text it is a sequel and the acting is really charming and the ending is not predictable
1 |text it runs two hours and the photography is great and the script is rather convincing and the cast is not confusing
1 |text i saw it last night and the acting is not charming and the ending is memorable and the photography is not forgettable
1 |text it runs two hours and the ending is funny and the dialogue is simply funny
-1 |text it is a sequel and the cast is dull and the acting is simply lifeless and the direction is confusing and the soundtrack is confusing
-1 |text it runs two hours and the plot is rather flat and the script is not convincing and the photography is simply boring and the dialogue is really predictable
-1 |text we went with friends and the photography is forgettable and the script is simply boring and the dialogue is tedious and the acting is not superb
1 |text i saw it last night and the plot is simply memorable and the script is not predictable and the dialogue is simply confusing and the cast is really awful
1 |text it runs two hours and the plot is simply moving and the soundtrack is really fresh
1 |text we went with friends and the dialogue is great and the photography is simply great
-1 |text it runs two hours and the soundtrack is awful and the plot is really clumsy
1 |text it runs two hours and the pacing is clever and the acting is simply superb and the soundtrack is not flat and the script is rather gripping
1 |text we went with friends and the soundtrack is not forgettable and the plot is really memorable and the dialogue is rather fresh
-1 |text it is a sequel and the direction is simply predictable and the cast is not moving
-1 |text i saw it last night and the dialogue is not clever and the photography is predictable and the soundtrack is clever
1 |text it runs two hours and the ending is simply memorable and the dialogue is not dull
-1 |text it is a sequel and the acting is simply dull and the script is not gripping and the dialogue is not memorable
1 |text it runs two hours and the ending is superb and the cast is really great and the dialogue is memorable and the pacing is simply charming
1 |text we went with friends and the script is not dull and the ending is not confusing and the acting is really clever
-1 |text it runs two hours and the photography is rather boring and the soundtrack is rather forgettable and the cast is simply flat
-1 |text i saw it last night and the direction is rather boring and the soundtrack is not clever
1 |text it runs two hours and the script is really memorable and the acting is not predictable
-1 |text it runs two hours and the direction is not moving and the script is predictable and the photography is lifeless
-1 |text it runs two hours and the dialogue is simply predictable and the acting is not clever and the ending is rather tedious and the plot is not gripping
1 |text it runs two hours and the ending is superb and the direction is really memorable and the dialogue is clever
1 |text we went with friends and the plot is superb and the ending is really superb and the soundtrack is not confusing
-1 |text it is a sequel and the dialogue is clumsy and the plot is predictable and the soundtrack is flat and the photography is forgettable
-1 |text it runs two hours and the photography is flat and the pacing is simply lifeless and the acting is dull
1 |text it is a sequel and the dialogue is rather charming and the acting is simply great and the plot is charming
1 |text i saw it last night and the photography is really funny and the plot is not awful
1 |text it is a sequel and the ending is moving and the cast is not flat
1 |text it runs two hours and the ending is rather forgettable and the dialogue is rather convincing and the cast is really clever and the soundtrack is superb
-1 |text it runs two hours and the plot is boring and the acting is not fresh and the pacing is lifeless
1 |text it runs two hours and the acting is not clumsy and the photography is not flat
1 |text i saw it last night and the pacing is superb and the plot is not awful and the soundtrack is rather clever and the dialogue is rather great
1 |text it runs two hours and the script is really funny and the ending is really clever
1 |text we went with friends and the ending is really moving and the cast is gripping
1 |text it is a sequel and the plot is not lifeless and the acting is not awful
1 |text it runs two hours and the script is simply funny and the pacing is not confusing and the acting is really convincing and the plot is not flat
-1 |text i saw it last night and the acting is boring and the dialogue is predictable and the soundtrack is not charming
1 |text we went with friends and the soundtrack is really lifeless and the photography is funny and the ending is clever and the pacing is not confusing
1 |text it runs two hours and the cast is not awful and the photography is not funny
-1 |text i saw it last night and the ending is awful and the script is really confusing and the soundtrack is rather clumsy and the dialogue is rather flat
1 |text we went with friends and the script is great and the photography is great and the pacing is memorable and the acting is not tedious
1 |text it is a sequel and the photography is really moving and the ending is memorable
1 |text it is a sequel and the photography is memorable and the pacing is rather gripping
-1 |text i saw it last night and the acting is not fresh and the plot is not convincing and the cast is simply tedious
-1 |text it is a sequel and the direction is dull and the acting is really confusing
-1 |text it runs two hours and the script is not gripping and the photography is not tedious and the pacing is clumsy and the soundtrack is not superb
-1 |text we went with friends and the photography is rather forgettable and the script is simply lifeless and the pacing is simply dull and the soundtrack is really clumsy
1 |text i saw it last night and the ending is fresh and the cast is rather convincing and the photography is really moving and the plot is charming
1 |text we went with friends and the direction is rather boring and the dialogue is rather clever and the script is funny and the acting is simply charming
-1 |text it is a sequel and the plot is rather flat and the pacing is simply awful
1 |text it runs two hours and the dialogue is not confusing and the plot is not flat and the direction is tedious and the pacing is really gripping
1 |text it runs two hours and the dialogue is rather gripping and the cast is not predictable and the soundtrack is rather funny and the direction is superb
1 |text it is a sequel and the plot is fresh and the acting is not lifeless and the pacing is really funny
1 |text i saw it last night and the script is really funny and the cast is dull
-1 |text i saw it last night and the pacing is really clumsy and the photography is simply forgettable and the acting is flat
1 |text it is a sequel and the pacing is really clever and the direction is not flat and the plot is really moving and the soundtrack is really moving
-1 |text i saw it last night and the soundtrack is simply boring and the ending is confusing and the cast is predictable and the plot is rather dull
1 |text it runs two hours and the acting is charming and the dialogue is really clever and the direction is not forgettable and the photography is clever
-1 |text it is a sequel and the cast is simply boring and the dialogue is not superb
-1 |text it runs two hours and the acting is simply dull and the plot is really boring
-1 |text i saw it last night and the script is simply awful and the direction is simply flat
-1 |text i saw it last night and the soundtrack is rather lifeless and the pacing is not great
1 |text we went with friends and the script is convincing and the pacing is rather charming and the soundtrack is convincing and the ending is really moving
-1 |text we went with friends and the cast is not charming and the soundtrack is lifeless
-1 |text it runs two hours and the cast is clumsy and the plot is rather clumsy and the ending is flat and the script is rather lifeless
1 |text i saw it last night and the direction is really gripping and the cast is not clumsy
-1 |text we went with friends and the plot is really flat and the dialogue is simply predictable
1 |text we went with friends and the soundtrack is not predictable and the dialogue is not awful
-1 |text we went with friends and the plot is confusing and the acting is rather lifeless
-1 |text we went with friends and the photography is really boring and the script is flat and the direction is not great
1 |text we went with friends and the ending is rather charming and the script is gripping and the photography is really superb
-1 |text it runs two hours and the plot is really lifeless and the dialogue is really gripping
1 |text we went with friends and the dialogue is not flat and the cast is convincing
-1 |text we went with friends and the acting is not funny and the pacing is simply dull and the soundtrack is confusing and the cast is tedious
-1 |text it is a sequel and the plot is awful and the cast is really confusing and the pacing is simply forgettable
-1 |text we went with friends and the plot is not superb and the pacing is not clever
-1 |text it runs two hours and the plot is really predictable and the script is confusing and the acting is flat
-1 |text we went with friends and the plot is not convincing and the direction is forgettable and the photography is memorable
1 |text it is a sequel and the soundtrack is clever and the plot is simply superb
-1 |text we went with friends and the script is not convincing and the plot is not fresh
1 |text it runs two hours and the ending is simply charming and the dialogue is rather superb
1 |text i saw it last night and the pacing is rather clever and the acting is not superb and the cast is not tedious and the photography is simply moving
1 |text we went with friends and the photography is simply boring and the acting is not confusing and the soundtrack is simply funny
-1 |text we went with friends and the plot is not forgettable and the photography is simply dull
-1 |text i saw it last night and the pacing is rather lifeless and the cast is great and the direction is really awful
1 |text we went with friends and the plot is moving and the cast is not dull and the direction is simply fresh
-1 |text it runs two hours and the ending is not clever and the pacing is really dull
1 |text we went with friends and the pacing is simply memorable and the acting is rather memorable and the photography is simply fresh and the script is simply gripping
-1 |text i saw it last night and the pacing is really lifeless and the plot is simply gripping and the acting is not forgettable
1 |text i saw it last night and the soundtrack is really clever and the plot is simply memorable and the pacing is charming and the script is convincing
-1 |text it is a sequel and the direction is simply dull and the cast is tedious and the ending is tedious
1 |text i saw it last night and the soundtrack is simply gripping and the dialogue is rather tedious and the photography is not forgettable and the ending is really clumsy
1 |text it is a sequel and the ending is predictable and the plot is rather moving and the direction is great
-1 |text it runs two hours and the direction is not convincing and the pacing is simply awful
-1 |text it runs two hours and the soundtrack is rather flat and the pacing is lifeless and the direction is not great and the acting is clumsy
1 |text it is a sequel and the acting is memorable and the direction is really fresh
-1 |text we went with friends and the ending is not convincing and the plot is rather tedious and the script is rather boring and the soundtrack is really confusing
-1 |text we went with friends and the acting is simply lifeless and the script is confusing and the photography is tedious and the direction is gripping
1 |text it is a sequel and the cast is gripping and the dialogue is convincing and the ending is simply clever and the script is rather moving
-1 |text it runs two hours and the script is flat and the direction is rather lifeless and the plot is dull and the photography is clumsy
-1 |text it is a sequel and the script is rather boring and the direction is simply funny and the acting is rather lifeless
-1 |text it is a sequel and the script is not charming and the soundtrack is rather clever
1 |text i saw it last night and the cast is not confusing and the acting is not predictable
1 |text it runs two hours and the script is great and the direction is rather fresh and the cast is moving
-1 |text i saw it last night and the pacing is rather forgettable and the dialogue is simply forgettable and the direction is simply confusing
-1 |text it runs two hours and the dialogue is not superb and the soundtrack is simply boring and the plot is simply flat and the script is awful
-1 |text i saw it last night and the photography is lifeless and the plot is confusing and the pacing is clumsy and the cast is not memorable
1 |text we went with friends and the script is not lifeless and the cast is simply clever and the plot is simply great
1 |text i saw it last night and the dialogue is awful and the pacing is convincing and the script is not dull and the ending is convincing
1 |text i saw it last night and the cast is simply predictable and the acting is rather fresh and the dialogue is really convincing
1 |text i saw it last night and the pacing is confusing and the cast is not boring and the acting is not forgettable and the plot is not awful
-1 |text i saw it last night and the plot is awful and the acting is simply dull
1 |text we went with friends and the script is simply moving and the plot is really superb and the soundtrack is charming and the direction is not tedious
-1 |text it is a sequel and the direction is confusing and the pacing is not memorable and the photography is dull
-1 |text we went with friends and the direction is really confusing and the acting is really boring
-1 |text it runs two hours and the photography is simply awful and the ending is not gripping and the script is really flat and the cast is predictable
1 |text it is a sequel and the direction is great and the script is really convincing
1 |text i saw it last night and the dialogue is really great and the script is charming and the ending is not charming
-1 |text it is a sequel and the dialogue is simply lifeless and the soundtrack is really forgettable
-1 |text i saw it last night and the plot is superb and the acting is forgettable
-1 |text we went with friends and the script is rather confusing and the dialogue is really flat and the direction is lifeless and the soundtrack is clumsy
1 |text we went with friends and the cast is funny and the direction is clumsy and the ending is rather charming and the pacing is memorable
-1 |text it is a sequel and the soundtrack is rather clumsy and the dialogue is rather predictable and the script is simply lifeless
1 |text it runs two hours and the cast is rather gripping and the script is really memorable
-1 |text it runs two hours and the ending is simply moving and the pacing is not funny
1 |text i saw it last night and the ending is really forgettable and the photography is lifeless and the script is not confusing
1 |text we went with friends and the acting is simply lifeless and the plot is not flat
1 |text it is a sequel and the ending is not charming and the acting is rather convincing and the photography is really moving
1 |text i saw it last night and the acting is fresh and the plot is simply clever
-1 |text it runs two hours and the acting is really boring and the direction is really predictable
-1 |text it is a sequel and the ending is simply clumsy and the script is really flat
-1 |text it runs two hours and the photography is flat and the pacing is lifeless and the dialogue is not lifeless and the ending is flat
1 |text it runs two hours and the direction is superb and the photography is not dull and the pacing is not superb
-1 |text it runs two hours and the script is lifeless and the photography is really forgettable and the cast is really flat and the direction is awful
1 |text we went with friends and the cast is not dull and the script is not awful and the plot is not boring and the pacing is simply clever
1 |text it runs two hours and the acting is not lifeless and the direction is charming
1 |text i saw it last night and the script is not predictable and the cast is rather superb and the pacing is not great and the soundtrack is memorable
-1 |text we went with friends and the ending is really confusing and the cast is clumsy and the direction is not charming and the pacing is forgettable
1 |text it is a sequel and the ending is simply charming and the pacing is simply convincing
-1 |text it is a sequel and the photography is really charming and the dialogue is simply awful and the pacing is really flat
-1 |text we went with friends and the dialogue is dull and the ending is not lifeless
-1 |text we went with friends and the dialogue is tedious and the acting is tedious and the cast is really clumsy
-1 |text we went with friends and the ending is rather tedious and the plot is simply boring and the script is forgettable and the acting is tedious
-1 |text it runs two hours and the ending is flat and the plot is rather clumsy
-1 |text we went with friends and the plot is simply boring and the pacing is confusing and the ending is really charming
1 |text we went with friends and the cast is not charming and the photography is really memorable and the dialogue is really gripping and the plot is great
-1 |text it is a sequel and the plot is forgettable and the pacing is forgettable and the direction is dull
1 |text it is a sequel and the acting is memorable and the soundtrack is rather moving and the ending is really superb and the script is really charming
-1 |text we went with friends and the ending is rather forgettable and the dialogue is clumsy
-1 |text it runs two hours and the pacing is not moving and the soundtrack is simply boring
1 |text it runs two hours and the direction is memorable and the photography is not lifeless and the script is flat and the cast is boring
-1 |text i saw it last night and the direction is forgettable and the acting is clumsy and the ending is really forgettable
-1 |text we went with friends and the photography is clumsy and the plot is really awful
1 |text it runs two hours and the direction is flat and the script is not lifeless and the plot is not charming
1 |text we went with friends and the cast is not forgettable and the dialogue is really charming and the photography is simply gripping and the direction is rather memorable
1 |text we went with friends and the ending is gripping and the dialogue is really memorable and the script is clever
1 |text i saw it last night and the script is moving and the ending is superb
-1 |text it is a sequel and the direction is really fresh and the ending is boring
-1 |text we went with friends and the acting is forgettable and the direction is dull
-1 |text it is a sequel and the script is not convincing and the photography is rather lifeless and the soundtrack is convincing
-1 |text it runs two hours and the pacing is simply dull and the acting is really dull
1 |text we went with friends and the photography is rather gripping and the ending is not moving
-1 |text we went with friends and the cast is dull and the script is clumsy and the acting is simply tedious and the photography is simply flat
-1 |text it runs two hours and the soundtrack is really fresh and the ending is not superb
-1 |text it is a sequel and the photography is not fresh and the pacing is rather predictable
-1 |text i saw it last night and the direction is really boring and the photography is confusing and the script is simply lifeless and the acting is tedious
-1 |text i saw it last night and the pacing is really tedious and the acting is not fresh and the cast is flat
1 |text it is a sequel and the photography is simply fresh and the soundtrack is not forgettable and the acting is great
1 |text it is a sequel and the cast is great and the pacing is really moving and the photography is really charming and the script is really great
1 |text it runs two hours and the ending is really great and the soundtrack is simply fresh and the cast is moving and the dialogue is really funny
-1 |text it is a sequel and the plot is rather clumsy and the soundtrack is not moving
1 |text it runs two hours and the dialogue is great and the photography is simply charming
1 |text i saw it last night and the soundtrack is gripping and the pacing is simply great and the photography is rather moving
-1 |text it runs two hours and the dialogue is simply dull and the photography is simply clumsy and the pacing is flat
1 |text i saw it last night and the script is moving and the cast is simply boring and the ending is fresh
-1 |text it is a sequel and the direction is really boring and the photography is rather confusing
-1 |text i saw it last night and the ending is rather lifeless and the pacing is rather predictable
1 |text it is a sequel and the direction is not moving and the plot is simply superb and the pacing is charming
-1 |text i saw it last night and the direction is boring and the acting is really dull
-1 |text we went with friends and the dialogue is boring and the soundtrack is really boring and the script is confusing and the photography is simply awful
1 |text it runs two hours and the pacing is simply boring and the direction is not confusing and the script is clever
-1 |text it is a sequel and the soundtrack is dull and the cast is simply confusing and the acting is really awful and the dialogue is tedious
1 |text we went with friends and the dialogue is gripping and the direction is clever
-1 |text it is a sequel and the soundtrack is predictable and the photography is lifeless and the ending is clumsy
1 |text we went with friends and the pacing is convincing and the ending is simply convincing
1 |text i saw it last night and the pacing is not predictable and the script is rather convincing and the soundtrack is rather tedious
-1 |text we went with friends and the dialogue is not convincing and the script is really clever and the photography is boring
1 |text i saw it last night and the cast is really charming and the soundtrack is really clever and the dialogue is really gripping and the script is rather charming
-1 |text i saw it last night and the script is rather tedious and the cast is not funny and the soundtrack is really dull
-1 |text i saw it last night and the ending is rather awful and the cast is really confusing and the pacing is lifeless and the photography is rather tedious
-1 |text we went with friends and the acting is really forgettable and the photography is simply forgettable and the pacing is rather boring and the soundtrack is really lifeless
-1 |text it runs two hours and the photography is rather forgettable and the acting is really dull and the ending is rather clumsy and the dialogue is rather dull
-1 |text i saw it last night and the cast is not gripping and the soundtrack is not awful and the pacing is lifeless
-1 |text it runs two hours and the acting is tedious and the soundtrack is really boring and the cast is not charming
-1 |text i saw it last night and the direction is flat and the photography is not moving
1 |text it runs two hours and the plot is not dull and the dialogue is rather great and the soundtrack is not predictable
1 |text it runs two hours and the pacing is rather fresh and the soundtrack is simply charming
1 |text it is a sequel and the direction is great and the cast is rather fresh
-1 |text i saw it last night and the photography is lifeless and the script is not charming and the soundtrack is not convincing
1 |text i saw it last night and the ending is gripping and the plot is really memorable and the acting is not forgettable
-1 |text it runs two hours and the acting is not fresh and the pacing is simply forgettable and the ending is clumsy
-1 |text it runs two hours and the cast is not fresh and the photography is simply confusing
-1 |text i saw it last night and the plot is not great and the script is rather predictable and the dialogue is not gripping and the ending is fresh
-1 |text i saw it last night and the cast is predictable and the photography is not clever
-1 |text we went with friends and the dialogue is rather confusing and the soundtrack is awful and the cast is clumsy
1 |text it runs two hours and the acting is fresh and the ending is rather convincing
1 |text it runs two hours and the pacing is really superb and the dialogue is superb and the plot is not clever and the acting is memorable
1 |text it runs two hours and the acting is not forgettable and the dialogue is not predictable and the direction is rather memorable and the pacing is charming
-1 |text it is a sequel and the soundtrack is simply confusing and the acting is dull and the cast is not clever and the script is not funny
-1 |text it is a sequel and the direction is not moving and the dialogue is not moving and the photography is confusing and the plot is clumsy
-1 |text we went with friends and the cast is really awful and the script is awful and the soundtrack is rather tedious and the pacing is not moving
-1 |text it is a sequel and the script is tedious and the pacing is lifeless and the soundtrack is simply lifeless
-1 |text we went with friends and the photography is flat and the plot is not great and the cast is really awful and the pacing is dull
1 |text i saw it last night and the ending is simply convincing and the dialogue is superb
1 |text it runs two hours and the acting is rather gripping and the ending is rather gripping
-1 |text i saw it last night and the ending is boring and the photography is forgettable and the script is really lifeless and the pacing is flat
-1 |text it runs two hours and the acting is really fresh and the pacing is boring
-1 |text it runs two hours and the script is funny and the photography is rather lifeless
-1 |text we went with friends and the direction is really predictable and the ending is lifeless and the plot is predictable
-1 |text it is a sequel and the plot is rather predictable and the dialogue is not superb and the pacing is really lifeless and the script is rather dull
-1 |text we went with friends and the cast is not charming and the acting is rather clumsy and the photography is not funny
-1 |text it is a sequel and the pacing is simply dull and the ending is really great
-1 |text i saw it last night and the acting is simply clumsy and the pacing is really superb and the cast is not gripping and the script is simply boring
1 |text it is a sequel and the ending is rather memorable and the soundtrack is not superb
1 |text it runs two hours and the dialogue is really funny and the soundtrack is rather superb and the acting is fresh
1 |text it runs two hours and the dialogue is fresh and the ending is simply great
1 |text we went with friends and the dialogue is rather clever and the pacing is not tedious
1 |text we went with friends and the dialogue is simply superb and the ending is not tedious and the photography is really great and the pacing is superb
-1 |text we went with friends and the ending is not convincing and the photography is not moving
-1 |text it runs two hours and the cast is rather confusing and the pacing is lifeless and the photography is simply lifeless
-1 |text i saw it last night and the script is simply superb and the photography is confusing and the plot is not funny and the dialogue is not gripping
1 |text we went with friends and the plot is charming and the direction is simply great and the cast is fresh
1 |text we went with friends and the acting is not confusing and the direction is moving and the cast is superb
1 |text it is a sequel and the cast is simply convincing and the soundtrack is simply superb
-1 |text it is a sequel and the cast is not gripping and the direction is flat and the soundtrack is really flat and the dialogue is not gripping
-1 |text i saw it last night and the photography is flat and the plot is not gripping and the ending is rather forgettable and the acting is not gripping
-1 |text i saw it last night and the plot is really predictable and the ending is dull and the acting is boring
1 |text we went with friends and the plot is really superb and the ending is funny
1 |text i saw it last night and the photography is clever and the script is rather funny and the direction is not lifeless and the plot is convincing
1 |text we went with friends and the photography is really superb and the acting is not awful and the direction is simply charming and the ending is really convincing
1 |text i saw it last night and the dialogue is not charming and the direction is really memorable and the cast is rather funny and the ending is not forgettable
1 |text we went with friends and the direction is not dull and the soundtrack is not tedious
-1 |text it runs two hours and the plot is simply flat and the cast is rather predictable and the soundtrack is rather dull
1 |text it runs two hours and the acting is simply dull and the pacing is simply charming and the soundtrack is simply moving
-1 |text we went with friends and the acting is simply tedious and the photography is simply confusing and the plot is simply predictable
1 |text it is a sequel and the dialogue is really moving and the photography is rather charming and the script is simply convincing and the cast is not predictable
-1 |text it runs two hours and the cast is really tedious and the ending is lifeless
-1 |text we went with friends and the acting is simply lifeless and the photography is really clumsy
-1 |text it is a sequel and the pacing is really predictable and the ending is confusing
1 |text we went with friends and the script is not boring and the acting is not forgettable and the dialogue is clever and the ending is simply awful
-1 |text it runs two hours and the cast is really flat and the pacing is awful and the photography is not charming and the dialogue is not dull
1 |text it is a sequel and the acting is superb and the soundtrack is fresh
1 |text it is a sequel and the script is simply clever and the photography is not tedious and the cast is really superb
1 |text it is a sequel and the acting is clumsy and the soundtrack is memorable
1 |text we went with friends and the cast is not flat and the script is simply charming and the direction is funny and the acting is gripping
-1 |text it is a sequel and the script is not funny and the soundtrack is rather forgettable
-1 |text i saw it last night and the photography is tedious and the soundtrack is not fresh
1 |text we went with friends and the pacing is not clumsy and the photography is rather clever and the ending is really memorable
-1 |text it runs two hours and the direction is clumsy and the plot is simply confusing and the photography is awful and the script is simply convincing
1 |text i saw it last night and the dialogue is not lifeless and the cast is funny and the photography is convincing and the plot is not dull
-1 |text it is a sequel and the soundtrack is rather tedious and the acting is charming and the pacing is not funny
-1 |text we went with friends and the direction is tedious and the plot is tedious
-1 |text it runs two hours and the cast is rather confusing and the dialogue is rather flat and the acting is simply predictable and the plot is dull
1 |text we went with friends and the direction is fresh and the script is rather funny
1 |text it is a sequel and the script is rather fresh and the ending is fresh
1 |text we went with friends and the plot is really moving and the photography is funny
1 |text we went with friends and the acting is simply superb and the ending is rather memorable and the soundtrack is moving
1 |text it runs two hours and the script is gripping and the dialogue is not lifeless and the photography is rather memorable and the plot is not boring
1 |text it is a sequel and the soundtrack is awful and the ending is simply funny
1 |text i saw it last night and the dialogue is fresh and the direction is not dull
1 |text we went with friends and the acting is not forgettable and the plot is great and the direction is clever
-1 |text it is a sequel and the cast is really predictable and the ending is moving and the direction is rather awful
1 |text we went with friends and the direction is charming and the pacing is simply funny and the dialogue is not lifeless
-1 |text we went with friends and the soundtrack is funny and the acting is simply confusing and the photography is flat and the ending is simply flat
1 |text i saw it last night and the photography is not confusing and the acting is simply superb and the pacing is not boring
1 |text it is a sequel and the script is rather memorable and the photography is clever and the pacing is convincing
-1 |text it is a sequel and the ending is flat and the plot is simply superb and the pacing is forgettable and the script is really forgettable
-1 |text it is a sequel and the direction is rather dull and the acting is really dull and the cast is really awful and the ending is really tedious
1 |text i saw it last night and the ending is charming and the soundtrack is not flat and the acting is simply funny
-1 |text it runs two hours and the soundtrack is simply lifeless and the cast is rather flat and the script is not funny
-1 |text we went with friends and the direction is superb and the pacing is simply tedious and the plot is simply predictable and the soundtrack is really awful
1 |text it runs two hours and the soundtrack is simply confusing and the dialogue is simply clumsy and the pacing is simply fresh
1 |text it runs two hours and the acting is not confusing and the soundtrack is really fresh and the photography is simply fresh
-1 |text we went with friends and the photography is simply confusing and the plot is not clever
-1 |text it is a sequel and the ending is not charming and the soundtrack is simply predictable and the script is rather boring
-1 |text i saw it last night and the dialogue is simply superb and the cast is confusing and the script is rather confusing and the direction is really tedious
-1 |text it runs two hours and the plot is clumsy and the ending is not memorable and the acting is awful and the cast is not charming
1 |text i saw it last night and the dialogue is moving and the ending is not lifeless and the plot is gripping and the photography is rather convincing
1 |text i saw it last night and the script is superb and the dialogue is rather funny and the photography is really great and the ending is not predictable
1 |text i saw it last night and the pacing is really clever and the cast is not flat
1 |text it is a sequel and the pacing is really superb and the direction is not boring and the dialogue is not boring and the acting is clever
1 |text we went with friends and the photography is simply memorable and the ending is superb and the plot is really great and the pacing is simply charming
-1 |text we went with friends and the pacing is simply boring and the ending is predictable
-1 |text it runs two hours and the script is rather dull and the plot is not superb
1 |text i saw it last night and the direction is moving and the script is fresh
1 |text it is a sequel and the photography is funny and the acting is rather superb and the dialogue is convincing and the script is not lifeless
1 |text it runs two hours and the plot is really clever and the script is funny
-1 |text we went with friends and the direction is boring and the ending is forgettable and the acting is awful
1 |text it runs two hours and the script is clever and the photography is not clumsy and the plot is really superb
1 |text we went with friends and the script is charming and the direction is forgettable and the pacing is not lifeless
-1 |text we went with friends and the script is not clever and the direction is lifeless and the ending is lifeless and the pacing is not clever
1 |text it is a sequel and the pacing is superb and the cast is rather dull and the ending is not boring and the soundtrack is great
1 |text it runs two hours and the acting is memorable and the script is not confusing
-1 |text it is a sequel and the plot is predictable and the photography is simply lifeless
-1 |text we went with friends and the photography is simply clever and the direction is really tedious and the plot is confusing
-1 |text i saw it last night and the pacing is not clever and the ending is really flat and the photography is not memorable and the dialogue is simply awful
-1 |text we went with friends and the plot is not forgettable and the dialogue is lifeless and the direction is not great and the ending is really boring
1 |text we went with friends and the direction is simply funny and the script is superb and the pacing is not lifeless and the soundtrack is simply clever
1 |text it runs two hours and the pacing is simply fresh and the ending is not clumsy and the photography is not lifeless and the soundtrack is not forgettable
1 |text it runs two hours and the cast is superb and the acting is clever
-1 |text we went with friends and the ending is really awful and the pacing is really dull and the soundtrack is confusing
-1 |text we went with friends and the direction is simply fresh and the script is tedious and the dialogue is not memorable and the acting is rather flat
-1 |text it runs two hours and the cast is boring and the photography is clumsy and the plot is really clumsy
1 |text we went with friends and the ending is funny and the script is simply funny and the dialogue is clever
1 |text we went with friends and the plot is not clumsy and the cast is not boring
-1 |text i saw it last night and the acting is forgettable and the photography is boring
1 |text it is a sequel and the pacing is not forgettable and the plot is simply moving and the soundtrack is really convincing
-1 |text i saw it last night and the plot is tedious and the photography is tedious and the acting is rather clever and the script is not fresh
1 |text i saw it last night and the dialogue is rather convincing and the script is simply charming and the photography is not fresh
-1 |text i saw it last night and the ending is rather tedious and the plot is really awful and the script is simply awful and the soundtrack is simply predictable
1 |text we went with friends and the soundtrack is simply gripping and the pacing is not boring and the acting is memorable and the plot is rather superb
1 |text it runs two hours and the acting is great and the cast is not predictable and the script is not clumsy
-1 |text it is a sequel and the plot is really confusing and the soundtrack is not moving and the photography is not charming
1 |text it is a sequel and the dialogue is gripping and the plot is not lifeless and the cast is really clever
-1 |text we went with friends and the ending is really clumsy and the direction is not memorable and the cast is not memorable
1 |text we went with friends and the pacing is not gripping and the acting is fresh and the cast is awful and the direction is rather gripping
-1 |text we went with friends and the ending is really awful and the plot is not funny
1 |text i saw it last night and the direction is simply fresh and the soundtrack is not forgettable and the plot is simply predictable
-1 |text i saw it last night and the photography is simply predictable and the ending is not gripping and the pacing is confusing
-1 |text it is a sequel and the dialogue is predictable and the photography is not fresh and the script is dull and the direction is simply fresh
1 |text it is a sequel and the plot is really superb and the cast is not forgettable and the direction is great
-1 |text it is a sequel and the dialogue is really tedious and the soundtrack is awful and the script is flat
-1 |text it is a sequel and the dialogue is simply flat and the acting is superb
-1 |text we went with friends and the script is rather clumsy and the plot is rather charming and the dialogue is awful and the pacing is rather clumsy
-1 |text i saw it last night and the plot is really awful and the script is not great
1 |text it is a sequel and the plot is great and the photography is not superb
-1 |text it is a sequel and the soundtrack is not clumsy and the ending is simply boring
1 |text i saw it last night and the dialogue is not tedious and the acting is clever
-1 |text we went with friends and the cast is clumsy and the direction is really tedious and the ending is not moving and the script is awful
1 |text it runs two hours and the dialogue is really clever and the plot is really great and the direction is simply charming
-1 |text i saw it last night and the photography is great and the cast is dull and the script is not fresh
-1 |text i saw it last night and the plot is really boring and the direction is simply boring and the script is simply clumsy
-1 |text it runs two hours and the direction is not great and the plot is really flat and the soundtrack is confusing and the cast is not fresh
1 |text i saw it last night and the pacing is simply great and the direction is convincing and the soundtrack is clever and the dialogue is simply confusing
-1 |text we went with friends and the cast is really clumsy and the script is not moving
1 |text we went with friends and the photography is superb and the dialogue is great
1 |text it runs two hours and the ending is not superb and the pacing is really great and the plot is really fresh and the direction is charming
-1 |text we went with friends and the acting is simply confusing and the soundtrack is simply dull
1 |text i saw it last night and the direction is funny and the plot is moving and the photography is rather clever
1 |text it runs two hours and the acting is really gripping and the dialogue is clever and the plot is moving
-1 |text it is a sequel and the dialogue is not moving and the cast is simply awful and the plot is not gripping and the script is rather dull
-1 |text i saw it last night and the plot is not clumsy and the ending is awful
1 |text it runs two hours and the soundtrack is simply charming and the plot is rather clever and the direction is not gripping
1 |text we went with friends and the cast is really memorable and the plot is really superb
-1 |text i saw it last night and the cast is really boring and the ending is confusing and the acting is rather clumsy and the plot is not great
1 |text we went with friends and the plot is not predictable and the direction is not predictable and the acting is simply clumsy and the photography is not lifeless
1 |text i saw it last night and the ending is fresh and the direction is rather charming and the pacing is not awful
1 |text it runs two hours and the direction is really convincing and the soundtrack is great
1 |text i saw it last night and the acting is really gripping and the soundtrack is rather fresh
-1 |text we went with friends and the plot is not superb and the cast is awful
-1 |text it runs two hours and the dialogue is confusing and the ending is simply forgettable and the acting is lifeless
1 |text it runs two hours and the dialogue is simply fresh and the cast is rather moving
1 |text it is a sequel and the acting is not predictable and the ending is rather great
-1 |text we went with friends and the acting is confusing and the pacing is not moving and the direction is really lifeless
-1 |text it runs two hours and the soundtrack is rather superb and the script is rather dull and the direction is simply clumsy and the cast is simply flat
1 |text it is a sequel and the soundtrack is convincing and the plot is not predictable and the pacing is great
-1 |text it is a sequel and the pacing is not great and the dialogue is simply dull and the script is tedious
1 |text we went with friends and the photography is simply fresh and the dialogue is simply memorable and the cast is not boring and the acting is charming
-1 |text it is a sequel and the dialogue is not convincing and the direction is funny and the cast is lifeless and the plot is not memorable
-1 |text we went with friends and the dialogue is awful and the plot is confusing
1 |text it runs two hours and the acting is not lifeless and the dialogue is simply clever and the plot is really great
-1 |text it runs two hours and the dialogue is not great and the ending is simply confusing and the plot is really lifeless and the photography is lifeless
1 |text it runs two hours and the script is not flat and the plot is rather memorable and the dialogue is not boring
1 |text it runs two hours and the ending is not tedious and the acting is gripping and the soundtrack is rather clever and the plot is rather convincing
-1 |text it runs two hours and the ending is really convincing and the photography is not convincing and the soundtrack is confusing and the plot is tedious
1 |text it is a sequel and the soundtrack is clever and the ending is simply boring and the pacing is not confusing
-1 |text we went with friends and the script is really clever and the soundtrack is really awful and the direction is rather confusing and the cast is simply boring
-1 |text we went with friends and the dialogue is not great and the cast is rather lifeless and the soundtrack is simply lifeless and the script is simply flat
-1 |text i saw it last night and the photography is flat and the acting is not convincing and the ending is not great
1 |text it is a sequel and the ending is moving and the plot is not flat and the photography is not boring
-1 |text it runs two hours and the direction is forgettable and the script is not fresh and the plot is rather tedious
1 |text i saw it last night and the acting is really memorable and the ending is rather fresh and the soundtrack is great
1 |text i saw it last night and the pacing is convincing and the ending is gripping
1 |text we went with friends and the pacing is really charming and the photography is not clumsy and the acting is rather clever and the cast is great
1 |text it runs two hours and the script is rather funny and the photography is rather moving and the ending is not predictable
-1 |text i saw it last night and the photography is rather confusing and the soundtrack is rather forgettable
-1 |text we went with friends and the pacing is not convincing and the ending is confusing and the soundtrack is rather lifeless and the script is not convincing
1 |text i saw it last night and the cast is charming and the photography is rather gripping
-1 |text it is a sequel and the photography is simply awful and the pacing is simply boring
-1 |text it is a sequel and the soundtrack is awful and the dialogue is simply awful
-1 |text it is a sequel and the soundtrack is not superb and the cast is forgettable and the photography is not convincing and the direction is not fresh
1 |text i saw it last night and the cast is really great and the script is moving
-1 |text i saw it last night and the soundtrack is tedious and the plot is rather boring and the pacing is simply memorable
1 |text it runs two hours and the plot is clever and the direction is really superb and the dialogue is not dull and the soundtrack is great
1 |text we went with friends and the script is not confusing and the cast is really moving and the photography is not dull and the acting is not clumsy
-1 |text it runs two hours and the ending is lifeless and the cast is tedious
1 |text we went with friends and the ending is simply fresh and the cast is charming and the acting is simply clever and the pacing is not confusing
-1 |text it runs two hours and the plot is simply awful and the script is not superb
1 |text i saw it last night and the direction is not gripping and the acting is really fresh and the pacing is superb
1 |text we went with friends and the ending is not forgettable and the cast is clever and the acting is fresh
1 |text it runs two hours and the soundtrack is not clumsy and the pacing is simply funny and the photography is simply charming
1 |text i saw it last night and the acting is superb and the dialogue is great
-1 |text it runs two hours and the direction is not clever and the cast is not great
-1 |text it runs two hours and the ending is rather predictable and the script is dull
-1 |text i saw it last night and the photography is not charming and the direction is tedious and the dialogue is really forgettable
-1 |text i saw it last night and the cast is dull and the plot is simply lifeless and the script is tedious and the dialogue is really boring
-1 |text it is a sequel and the cast is confusing and the photography is boring
-1 |text it is a sequel and the soundtrack is rather great and the direction is rather clumsy and the dialogue is really clumsy and the plot is boring
1 |text i saw it last night and the soundtrack is not confusing and the cast is simply great
-1 |text it runs two hours and the acting is rather flat and the soundtrack is simply confusing
1 |text it runs two hours and the soundtrack is great and the dialogue is fresh and the plot is not awful
1 |text it runs two hours and the direction is not forgettable and the acting is charming and the ending is rather charming
1 |text it runs two hours and the photography is clever and the dialogue is clever and the soundtrack is not flat
-1 |text it is a sequel and the pacing is simply awful and the script is fresh and the direction is forgettable
1 |text we went with friends and the cast is simply clever and the script is simply moving and the direction is forgettable
1 |text i saw it last night and the plot is simply memorable and the ending is rather convincing and the photography is not dull and the soundtrack is memorable
-1 |text i saw it last night and the plot is not moving and the script is not convincing and the dialogue is rather confusing
-1 |text it runs two hours and the direction is dull and the pacing is memorable
-1 |text it is a sequel and the photography is rather lifeless and the ending is not lifeless and the script is not moving
1 |text i saw it last night and the ending is really dull and the plot is memorable and the script is clever
1 |text it runs two hours and the ending is really clever and the soundtrack is really moving and the dialogue is not awful
1 |text it runs two hours and the script is not tedious and the cast is awful and the soundtrack is not confusing
-1 |text i saw it last night and the acting is rather predictable and the pacing is simply lifeless and the dialogue is boring
-1 |text we went with friends and the pacing is really awful and the soundtrack is rather forgettable and the dialogue is great and the ending is really tedious
-1 |text we went with friends and the acting is really dull and the ending is not clever and the direction is not great
-1 |text i saw it last night and the direction is simply clumsy and the plot is simply superb and the photography is not superb
-1 |text it is a sequel and the ending is predictable and the pacing is simply clumsy
1 |text it is a sequel and the plot is great and the cast is not dull and the ending is not predictable
-1 |text we went with friends and the cast is really boring and the direction is rather lifeless and the pacing is simply clumsy
1 |text it is a sequel and the ending is memorable and the plot is convincing and the dialogue is not boring and the direction is flat
-1 |text it is a sequel and the dialogue is really boring and the pacing is tedious
1 |text we went with friends and the script is not flat and the cast is charming and the plot is gripping and the soundtrack is simply clever
-1 |text it is a sequel and the acting is rather dull and the script is forgettable
1 |text it is a sequel and the ending is clever and the soundtrack is really memorable
1 |text we went with friends and the ending is rather charming and the acting is rather funny and the cast is funny
-1 |text i saw it last night and the ending is rather confusing and the pacing is rather predictable and the acting is really predictable
1 |text it is a sequel and the photography is not lifeless and the direction is simply moving and the plot is rather superb
-1 |text we went with friends and the plot is really predictable and the soundtrack is not clever and the ending is simply dull
1 |text it runs two hours and the pacing is boring and the soundtrack is simply gripping and the script is simply memorable
-1 |text i saw it last night and the photography is not clever and the soundtrack is simply awful and the pacing is simply predictable and the plot is not convincing
1 |text i saw it last night and the script is really funny and the acting is not boring
-1 |text we went with friends and the ending is tedious and the soundtrack is simply awful and the acting is not memorable
-1 |text it runs two hours and the photography is simply clumsy and the dialogue is rather awful and the script is rather boring and the acting is really confusing
-1 |text i saw it last night and the direction is rather forgettable and the photography is rather confusing and the ending is really lifeless
1 |text we went with friends and the dialogue is moving and the photography is simply memorable
1 |text it is a sequel and the pacing is simply convincing and the script is not boring
-1 |text it is a sequel and the cast is simply clever and the photography is not clever and the ending is really boring
-1 |text it runs two hours and the script is rather awful and the dialogue is not memorable
-1 |text i saw it last night and the ending is simply memorable and the soundtrack is not charming and the acting is not funny and the cast is simply clumsy
-1 |text we went with friends and the soundtrack is not memorable and the photography is not memorable and the direction is not gripping and the acting is not charming
-1 |text it runs two hours and the ending is not clever and the cast is simply flat
1 |text we went with friends and the cast is great and the acting is rather superb and the photography is really convincing
-1 |text we went with friends and the pacing is not memorable and the direction is lifeless and the dialogue is confusing and the cast is rather dull
-1 |text it runs two hours and the acting is funny and the soundtrack is rather tedious
1 |text we went with friends and the ending is superb and the plot is great
-1 |text it is a sequel and the pacing is simply awful and the direction is simply predictable and the cast is confusing
-1 |text it is a sequel and the cast is rather awful and the pacing is not moving
1 |text i saw it last night and the photography is simply gripping and the soundtrack is convincing and the cast is fresh and the dialogue is simply fresh
-1 |text we went with friends and the cast is forgettable and the photography is really tedious and the ending is really awful and the acting is simply confusing
1 |text we went with friends and the ending is not forgettable and the soundtrack is simply clever and the dialogue is really clever
1 |text we went with friends and the ending is lifeless and the acting is superb
-1 |text i saw it last night and the acting is really tedious and the pacing is not moving
1 |text we went with friends and the acting is not clumsy and the plot is not flat
-1 |text it is a sequel and the pacing is not great and the dialogue is rather awful
-1 |text we went with friends and the plot is really flat and the pacing is rather forgettable
1 |text we went with friends and the pacing is simply charming and the photography is gripping and the cast is not boring and the script is not flat
1 |text it is a sequel and the dialogue is really great and the ending is not confusing and the photography is really moving
1 |text i saw it last night and the plot is rather great and the soundtrack is rather funny and the photography is boring
1 |text we went with friends and the script is simply superb and the ending is confusing and the photography is not lifeless and the pacing is funny
-1 |text it is a sequel and the pacing is simply tedious and the acting is not great and the script is rather dull
-1 |text it runs two hours and the script is really awful and the soundtrack is not predictable and the acting is fresh and the photography is not gripping
1 |text it is a sequel and the photography is dull and the dialogue is really superb
-1 |text we went with friends and the direction is simply confusing and the dialogue is forgettable and the script is rather predictable and the ending is really forgettable
-1 |text i saw it last night and the dialogue is flat and the ending is tedious and the plot is not convincing and the pacing is rather predictable
1 |text we went with friends and the dialogue is fresh and the soundtrack is not memorable and the plot is rather charming
1 |text i saw it last night and the photography is clever and the direction is not funny and the soundtrack is superb and the acting is really moving
-1 |text i saw it last night and the soundtrack is simply confusing and the plot is not funny and the script is memorable and the acting is rather lifeless
-1 |text it is a sequel and the photography is not flat and the ending is simply dull and the cast is not charming
1 |text it runs two hours and the pacing is convincing and the ending is great
1 |text it is a sequel and the script is not lifeless and the dialogue is really funny and the plot is rather charming
1 |text i saw it last night and the ending is fresh and the dialogue is gripping and the pacing is not confusing and the acting is not clumsy
-1 |text it is a sequel and the acting is rather awful and the soundtrack is tedious
-1 |text i saw it last night and the acting is simply boring and the pacing is rather tedious and the script is simply tedious
-1 |text we went with friends and the ending is rather flat and the direction is really dull and the soundtrack is boring
1 |text it runs two hours and the plot is simply funny and the dialogue is memorable and the ending is rather clever and the pacing is rather convincing
1 |text we went with friends and the pacing is not confusing and the cast is not predictable and the soundtrack is not tedious and the ending is not flat
1 |text it is a sequel and the script is not flat and the dialogue is simply funny
1 |text it is a sequel and the cast is not confusing and the plot is moving and the acting is moving and the dialogue is really great
1 |text we went with friends and the direction is rather funny and the ending is not tedious and the acting is superb and the cast is simply clever
-1 |text it runs two hours and the script is rather lifeless and the plot is simply clumsy and the acting is rather clumsy and the direction is not clever
1 |text we went with friends and the pacing is really moving and the photography is really charming and the plot is not awful and the cast is simply gripping
1 |text it is a sequel and the dialogue is gripping and the soundtrack is really charming and the direction is not confusing
-1 |text i saw it last night and the acting is really memorable and the ending is lifeless and the plot is not great
-1 |text it is a sequel and the cast is not clever and the pacing is charming and the direction is really awful and the acting is not funny
-1 |text it is a sequel and the ending is not superb and the plot is predictable and the cast is not charming and the acting is really flat
1 |text i saw it last night and the pacing is really moving and the ending is gripping and the soundtrack is simply moving
-1 |text we went with friends and the script is simply dull and the plot is not gripping and the acting is simply predictable and the photography is rather tedious
1 |text i saw it last night and the cast is simply moving and the photography is rather charming
1 |text it runs two hours and the script is not awful and the photography is charming and the cast is rather convincing
-1 |text i saw it last night and the soundtrack is really clumsy and the plot is not memorable and the script is confusing
-1 |text it runs two hours and the ending is simply confusing and the photography is boring and the dialogue is not memorable and the soundtrack is predictable
1 |text we went with friends and the script is simply fresh and the acting is simply convincing
1 |text it runs two hours and the plot is simply charming and the acting is not predictable and the dialogue is not clumsy
1 |text it runs two hours and the photography is funny and the acting is funny
-1 |text it is a sequel and the pacing is tedious and the photography is not great and the dialogue is simply forgettable and the cast is simply clumsy
1 |text it is a sequel and the script is not gripping and the dialogue is not flat and the direction is really convincing
1 |text we went with friends and the direction is charming and the cast is forgettable and the soundtrack is charming
1 |text i saw it last night and the dialogue is superb and the pacing is simply convincing
1 |text i saw it last night and the cast is not tedious and the dialogue is rather convincing
1 |text we went with friends and the pacing is great and the cast is clever
-1 |text it runs two hours and the cast is rather flat and the plot is dull
1 |text we went with friends and the dialogue is rather memorable and the script is rather funny
1 |text we went with friends and the pacing is not boring and the dialogue is not boring and the ending is great
-1 |text i saw it last night and the direction is rather confusing and the photography is simply lifeless and the cast is confusing
-1 |text it is a sequel and the soundtrack is clumsy and the pacing is really predictable
-1 |text it is a sequel and the cast is simply awful and the dialogue is not superb and the pacing is not superb
-1 |text i saw it last night and the cast is really dull and the script is rather dull
-1 |text we went with friends and the photography is not memorable and the plot is not convincing and the cast is not convincing
-1 |text it runs two hours and the script is not gripping and the ending is rather moving and the acting is not gripping and the soundtrack is really awful
-1 |text it runs two hours and the cast is simply flat and the direction is clumsy and the pacing is not dull
-1 |text it runs two hours and the script is really confusing and the ending is really superb
-1 |text it runs two hours and the script is simply clumsy and the acting is flat and the dialogue is predictable
1 |text it is a sequel and the plot is simply clever and the photography is simply funny
-1 |text it runs two hours and the ending is not convincing and the cast is simply predictable
-1 |text it is a sequel and the plot is rather tedious and the acting is not moving
1 |text it is a sequel and the dialogue is really clever and the ending is really moving and the acting is rather memorable and the pacing is lifeless
1 |text we went with friends and the cast is charming and the direction is simply moving and the pacing is not tedious and the dialogue is rather dull
-1 |text it is a sequel and the photography is simply tedious and the plot is rather tedious and the pacing is awful
-1 |text i saw it last night and the script is not fresh and the direction is rather flat and the acting is boring and the ending is rather boring
1 |text i saw it last night and the direction is not fresh and the ending is really memorable and the plot is really convincing
1 |text it runs two hours and the dialogue is really convincing and the cast is simply superb
-1 |text i saw it last night and the cast is not convincing and the pacing is simply superb and the dialogue is dull and the ending is confusing
-1 |text we went with friends and the cast is simply memorable and the direction is tedious and the photography is dull
1 |text i saw it last night and the direction is not clumsy and the pacing is rather gripping and the ending is boring
1 |text we went with friends and the soundtrack is simply clever and the dialogue is really moving and the cast is superb and the direction is not dull
-1 |text we went with friends and the ending is really confusing and the script is really flat and the direction is forgettable and the soundtrack is forgettable
-1 |text we went with friends and the script is dull and the direction is rather dull
-1 |text we went with friends and the plot is really clumsy and the direction is not memorable
-1 |text it is a sequel and the soundtrack is simply awful and the cast is not charming and the script is boring
1 |text i saw it last night and the script is really clever and the ending is charming and the plot is simply memorable and the pacing is simply memorable
-1 |text it runs two hours and the ending is simply forgettable and the soundtrack is predictable and the cast is not gripping
-1 |text i saw it last night and the script is really memorable and the acting is simply forgettable and the cast is simply lifeless and the photography is really lifeless
-1 |text we went with friends and the soundtrack is clumsy and the ending is really lifeless and the script is predictable
1 |text i saw it last night and the pacing is not lifeless and the direction is gripping
-1 |text it is a sequel and the plot is awful and the dialogue is really awful and the acting is simply boring
1 |text it is a sequel and the acting is convincing and the dialogue is simply convincing
-1 |text i saw it last night and the pacing is awful and the ending is simply awful
-1 |text we went with friends and the plot is really flat and the direction is flat and the photography is boring
-1 |text it runs two hours and the photography is simply lifeless and the plot is rather predictable
-1 |text i saw it last night and the cast is rather awful and the photography is not fresh
1 |text we went with friends and the pacing is memorable and the ending is not tedious
-1 |text it is a sequel and the direction is not clever and the photography is flat and the dialogue is clumsy
1 |text it is a sequel and the plot is not confusing and the script is rather charming and the ending is simply tedious
-1 |text it runs two hours and the script is not charming and the acting is rather flat and the pacing is really predictable
-1 |text it is a sequel and the acting is simply predictable and the script is rather tedious and the dialogue is confusing
-1 |text we went with friends and the ending is boring and the soundtrack is rather forgettable and the direction is flat
-1 |text i saw it last night and the plot is simply confusing and the pacing is tedious and the acting is boring
-1 |text i saw it last night and the pacing is really flat and the soundtrack is flat and the script is not fresh and the ending is confusing
-1 |text i saw it last night and the pacing is simply tedious and the ending is flat
1 |text it runs two hours and the acting is really convincing and the photography is not tedious
1 |text it runs two hours and the photography is simply fresh and the ending is not boring and the cast is really boring
-1 |text it runs two hours and the acting is simply lifeless and the direction is moving
1 |text we went with friends and the dialogue is not dull and the direction is convincing and the soundtrack is rather memorable
-1 |text we went with friends and the direction is really dull and the acting is really boring and the soundtrack is simply flat
1 |text it runs two hours and the plot is not forgettable and the soundtrack is charming
1 |text i saw it last night and the script is simply charming and the cast is simply fresh
-1 |text it is a sequel and the script is really awful and the ending is gripping and the cast is not fresh
1 |text it runs two hours and the photography is not forgettable and the direction is really gripping and the dialogue is rather clever and the acting is not flat
-1 |text we went with friends and the acting is not charming and the photography is flat
1 |text i saw it last night and the acting is not awful and the script is not confusing and the soundtrack is fresh
1 |text it runs two hours and the dialogue is simply great and the photography is memorable
-1 |text it is a sequel and the script is dull and the cast is really charming and the plot is confusing and the direction is not convincing
1 |text i saw it last night and the soundtrack is simply great and the cast is rather convincing
1 |text i saw it last night and the script is charming and the dialogue is rather moving
1 |text i saw it last night and the ending is simply superb and the photography is tedious and the dialogue is simply clever and the script is simply fresh
1 |text it is a sequel and the script is rather fresh and the soundtrack is really charming and the photography is not dull
-1 |text i saw it last night and the acting is rather clumsy and the direction is flat and the script is lifeless
-1 |text it runs two hours and the direction is not memorable and the acting is flat and the pacing is not memorable
-1 |text it is a sequel and the ending is simply clumsy and the direction is lifeless and the acting is rather convincing
1 |text i saw it last night and the cast is really gripping and the plot is simply funny
1 |text it runs two hours and the soundtrack is rather funny and the photography is really fresh and the script is not tedious and the pacing is fresh
1 |text it is a sequel and the soundtrack is convincing and the cast is memorable and the ending is fresh and the photography is simply charming
-1 |text it is a sequel and the soundtrack is predictable and the direction is simply lifeless
1 |text we went with friends and the script is gripping and the cast is funny and the ending is moving and the plot is forgettable
-1 |text it runs two hours and the script is not fresh and the direction is simply awful and the pacing is not gripping and the plot is not charming
-1 |text it runs two hours and the pacing is forgettable and the ending is not gripping and the dialogue is rather flat
1 |text we went with friends and the pacing is rather superb and the script is simply moving and the acting is not moving and the plot is rather awful
1 |text i saw it last night and the script is charming and the plot is simply superb and the dialogue is rather clever and the soundtrack is fresh
-1 |text it is a sequel and the ending is simply predictable and the dialogue is simply forgettable
1 |text i saw it last night and the ending is not confusing and the cast is really moving and the plot is memorable and the pacing is rather funny
1 |text i saw it last night and the acting is not confusing and the pacing is rather charming
1 |text we went with friends and the script is simply superb and the pacing is simply funny
-1 |text it runs two hours and the pacing is simply clumsy and the acting is really lifeless and the photography is really memorable and the direction is not convincing
-1 |text i saw it last night and the ending is really awful and the photography is simply forgettable
1 |text it runs two hours and the ending is moving and the script is simply charming and the acting is not forgettable and the dialogue is convincing
-1 |text i saw it last night and the dialogue is really clumsy and the direction is really lifeless and the acting is not superb and the cast is rather lifeless
1 |text it runs two hours and the cast is rather fresh and the dialogue is simply fresh and the photography is awful
-1 |text it runs two hours and the photography is clumsy and the acting is not lifeless and the dialogue is not funny and the script is dull
-1 |text i saw it last night and the acting is simply dull and the direction is not clever
-1 |text i saw it last night and the cast is not gripping and the script is dull and the soundtrack is predictable
1 |text i saw it last night and the pacing is not lifeless and the plot is not lifeless and the ending is simply memorable and the direction is simply superb
-1 |text it is a sequel and the ending is really dull and the direction is simply lifeless and the plot is predictable
-1 |text it is a sequel and the dialogue is simply predictable and the soundtrack is really predictable
1 |text we went with friends and the script is really charming and the acting is gripping and the dialogue is rather memorable and the ending is not boring
1 |text it runs two hours and the pacing is rather convincing and the acting is not confusing and the cast is simply memorable
1 |text it runs two hours and the soundtrack is not flat and the ending is not memorable and the script is really gripping
-1 |text it runs two hours and the acting is really dull and the plot is rather lifeless and the script is simply predictable and the pacing is simply forgettable
1 |text we went with friends and the pacing is charming and the script is superb and the plot is not boring and the soundtrack is simply clever
1 |text i saw it last night and the acting is superb and the dialogue is memorable
-1 |text we went with friends and the pacing is not clever and the script is tedious
-1 |text it is a sequel and the soundtrack is really lifeless and the script is not great
-1 |text i saw it last night and the direction is simply lifeless and the dialogue is moving and the photography is not clever and the acting is really boring
-1 |text i saw it last night and the direction is not moving and the soundtrack is not convincing and the photography is rather dull and the plot is simply dull
-1 |text i saw it last night and the cast is awful and the direction is really dull
1 |text it is a sequel and the pacing is not predictable and the dialogue is simply convincing
1 |text it is a sequel and the soundtrack is simply funny and the cast is funny and the script is great and the dialogue is moving
1 |text it runs two hours and the soundtrack is not forgettable and the plot is simply fresh and the dialogue is rather clever
1 |text i saw it last night and the dialogue is not awful and the pacing is superb and the direction is simply clever and the ending is predictable
-1 |text i saw it last night and the dialogue is really lifeless and the pacing is not moving and the direction is rather tedious and the script is tedious
-1 |text it runs two hours and the soundtrack is rather lifeless and the dialogue is rather tedious
-1 |text it runs two hours and the acting is rather predictable and the photography is not gripping and the pacing is not funny
-1 |text we went with friends and the cast is lifeless and the dialogue is not clever and the direction is simply memorable and the soundtrack is not charming
-1 |text we went with friends and the pacing is flat and the acting is lifeless and the plot is not clever and the dialogue is boring
1 |text i saw it last night and the dialogue is clever and the pacing is not lifeless
1 |text we went with friends and the ending is funny and the dialogue is rather clumsy and the script is not boring
-1 |text it runs two hours and the script is simply dull and the plot is rather tedious
-1 |text i saw it last night and the script is rather dull and the soundtrack is rather predictable and the cast is awful
-1 |text i saw it last night and the photography is not superb and the pacing is rather predictable and the soundtrack is tedious and the dialogue is forgettable
1 |text i saw it last night and the direction is simply clever and the dialogue is not lifeless and the pacing is simply convincing and the cast is charming
-1 |text we went with friends and the soundtrack is not convincing and the acting is really fresh and the cast is dull and the dialogue is rather flat
1 |text it is a sequel and the script is convincing and the soundtrack is rather great
1 |text i saw it last night and the soundtrack is not flat and the dialogue is simply lifeless and the pacing is not confusing
1 |text we went with friends and the cast is superb and the script is rather charming
1 |text i saw it last night and the pacing is moving and the direction is rather clever
1 |text we went with friends and the dialogue is dull and the cast is really superb
1 |text i saw it last night and the script is great and the soundtrack is great
-1 |text i saw it last night and the cast is simply predictable and the acting is clumsy and the photography is predictable
-1 |text it runs two hours and the dialogue is flat and the soundtrack is boring
-1 |text it runs two hours and the photography is clumsy and the dialogue is not gripping and the soundtrack is not great and the plot is not charming
-1 |text it is a sequel and the cast is really forgettable and the acting is simply tedious
1 |text it runs two hours and the direction is superb and the acting is really fresh and the dialogue is really great and the pacing is simply memorable
-1 |text it runs two hours and the pacing is clumsy and the dialogue is really boring and the cast is rather awful
1 |text i saw it last night and the pacing is not tedious and the plot is not boring
1 |text it runs two hours and the dialogue is not forgettable and the script is rather memorable and the cast is really fresh
-1 |text it is a sequel and the ending is flat and the direction is not funny
-1 |text it is a sequel and the photography is not funny and the pacing is not funny and the direction is rather confusing and the plot is rather predictable
-1 |text i saw it last night and the dialogue is really tedious and the direction is rather convincing and the photography is really forgettable and the cast is not clever
-1 |text it is a sequel and the dialogue is flat and the plot is not fresh and the pacing is lifeless
1 |text it runs two hours and the plot is not flat and the script is fresh
1 |text i saw it last night and the pacing is really fresh and the script is clever and the acting is rather fresh
-1 |text it runs two hours and the pacing is simply awful and the cast is not funny and the ending is simply tedious and the plot is rather tedious
-1 |text i saw it last night and the ending is really predictable and the dialogue is clumsy and the plot is really clumsy
-1 |text it runs two hours and the soundtrack is not fresh and the plot is not great and the script is simply clumsy and the acting is rather confusing
1 |text it is a sequel and the dialogue is simply fresh and the pacing is rather charming
1 |text we went with friends and the soundtrack is not awful and the pacing is rather funny and the acting is predictable and the script is simply charming
1 |text it runs two hours and the pacing is simply memorable and the script is really fresh and the dialogue is not forgettable
-1 |text i saw it last night and the pacing is really tedious and the dialogue is forgettable and the soundtrack is really tedious and the plot is simply forgettable
1 |text we went with friends and the pacing is clever and the acting is simply funny and the dialogue is really fresh
-1 |text i saw it last night and the script is flat and the direction is not superb and the cast is really fresh and the plot is not great
-1 |text we went with friends and the ending is really predictable and the soundtrack is awful and the dialogue is really predictable
-1 |text i saw it last night and the direction is rather tedious and the photography is not moving and the acting is rather forgettable and the dialogue is really charming
-1 |text i saw it last night and the ending is dull and the script is not funny and the direction is really confusing and the photography is not funny
1 |text it is a sequel and the plot is simply clever and the script is simply convincing and the soundtrack is really memorable and the ending is simply moving
-1 |text it runs two hours and the cast is not gripping and the dialogue is flat and the acting is not clever and the ending is simply awful
-1 |text it is a sequel and the acting is really flat and the pacing is not gripping and the plot is tedious
1 |text i saw it last night and the plot is rather charming and the direction is rather awful and the cast is simply funny
1 |text it runs two hours and the plot is rather predictable and the soundtrack is rather superb
-1 |text it runs two hours and the acting is simply predictable and the cast is tedious and the direction is not funny
-1 |text i saw it last night and the direction is simply predictable and the soundtrack is simply tedious and the photography is simply clumsy and the cast is simply clumsy
-1 |text it runs two hours and the dialogue is rather lifeless and the soundtrack is not great and the direction is clumsy
1 |text it is a sequel and the photography is simply moving and the dialogue is not clumsy and the ending is simply gripping and the plot is rather great
1 |text i saw it last night and the acting is not boring and the ending is funny and the soundtrack is rather superb and the dialogue is really charming
-1 |text we went with friends and the pacing is forgettable and the direction is awful and the cast is rather flat
-1 |text we went with friends and the pacing is not funny and the soundtrack is not charming
-1 |text i saw it last night and the pacing is moving and the cast is boring
-1 |text it runs two hours and the script is rather forgettable and the ending is simply predictable and the photography is rather lifeless and the plot is simply dull
-1 |text it is a sequel and the cast is simply tedious and the ending is forgettable
-1 |text we went with friends and the acting is really confusing and the soundtrack is really forgettable
-1 |text i saw it last night and the photography is simply confusing and the dialogue is lifeless and the ending is not superb and the direction is forgettable
1 |text it runs two hours and the soundtrack is great and the plot is really superb and the dialogue is not flat and the pacing is simply convincing
-1 |text we went with friends and the cast is dull and the direction is lifeless and the soundtrack is not fresh
1 |text i saw it last night and the script is convincing and the photography is charming and the plot is awful
1 |text it runs two hours and the soundtrack is not dull and the acting is not awful and the dialogue is really fresh
1 |text it is a sequel and the pacing is not gripping and the photography is confusing
1 |text it is a sequel and the direction is simply moving and the soundtrack is simply great and the photography is really awful and the plot is rather superb
1 |text i saw it last night and the dialogue is fresh and the cast is not forgettable
1 |text we went with friends and the pacing is simply charming and the direction is not dull and the script is convincing and the soundtrack is really forgettable
-1 |text it runs two hours and the ending is not fresh and the acting is simply flat and the pacing is simply forgettable and the cast is simply tedious
-1 |text it is a sequel and the script is tedious and the soundtrack is really funny
-1 |text i saw it last night and the direction is lifeless and the acting is lifeless and the dialogue is really clumsy
-1 |text it runs two hours and the cast is really flat and the photography is rather clumsy
1 |text we went with friends and the soundtrack is not convincing and the acting is not lifeless and the script is simply dull and the direction is simply fresh
-1 |text i saw it last night and the plot is confusing and the photography is really forgettable and the dialogue is dull and the script is lifeless
1 |text it runs two hours and the pacing is rather convincing and the direction is not predictable and the photography is convincing
1 |text it is a sequel and the direction is really moving and the soundtrack is not predictable and the acting is simply fresh and the plot is not boring
-1 |text we went with friends and the photography is not charming and the plot is simply gripping and the direction is tedious
1 |text we went with friends and the soundtrack is not lifeless and the pacing is superb and the cast is not awful and the ending is rather great
-1 |text it is a sequel and the ending is simply clumsy and the cast is clumsy and the photography is simply boring and the acting is predictable
1 |text we went with friends and the script is great and the pacing is moving
-1 |text it runs two hours and the ending is dull and the plot is clumsy and the direction is not clever and the acting is really flat
1 |text it runs two hours and the direction is great and the plot is simply superb and the script is really great and the acting is not boring
1 |text it runs two hours and the direction is not lifeless and the pacing is really convincing and the dialogue is great
-1 |text it is a sequel and the script is confusing and the soundtrack is rather confusing
1 |text it runs two hours and the ending is rather dull and the direction is not flat
-1 |text i saw it last night and the direction is memorable and the plot is awful
1 |text we went with friends and the script is not boring and the plot is not lifeless and the soundtrack is simply convincing
1 |text it is a sequel and the acting is really clever and the plot is simply moving and the direction is charming and the pacing is superb
1 |text we went with friends and the cast is moving and the ending is simply clumsy
1 |text it runs two hours and the acting is moving and the dialogue is not boring and the pacing is funny and the ending is really dull
-1 |text i saw it last night and the ending is boring and the dialogue is simply awful
1 |text it runs two hours and the cast is rather convincing and the script is charming and the pacing is simply clever
1 |text we went with friends and the plot is not awful and the acting is not dull and the pacing is not dull and the dialogue is not tedious
-1 |text it runs two hours and the acting is really predictable and the ending is not memorable and the direction is not flat
-1 |text we went with friends and the acting is simply awful and the soundtrack is forgettable
-1 |text i saw it last night and the ending is not great and the photography is simply tedious
1 |text it runs two hours and the script is really gripping and the ending is fresh and the photography is rather charming
1 |text it runs two hours and the acting is simply funny and the direction is really superb
1 |text it runs two hours and the cast is simply clever and the acting is simply charming and the photography is not forgettable and the dialogue is simply dull
-1 |text we went with friends and the cast is rather confusing and the dialogue is not clever
-1 |text it runs two hours and the script is not convincing and the direction is simply lifeless
1 |text we went with friends and the acting is predictable and the dialogue is fresh and the photography is fresh and the soundtrack is rather clever
1 |text i saw it last night and the soundtrack is simply convincing and the ending is gripping
1 |text it runs two hours and the script is gripping and the ending is rather memorable and the plot is simply charming
-1 |text i saw it last night and the acting is really flat and the cast is lifeless
1 |text we went with friends and the pacing is simply fresh and the soundtrack is simply charming and the photography is not flat
1 |text it runs two hours and the photography is charming and the script is not confusing
1 |text i saw it last night and the cast is rather clever and the direction is not lifeless
1 |text it is a sequel and the script is simply gripping and the soundtrack is simply clever
-1 |text i saw it last night and the dialogue is rather lifeless and the photography is tedious
1 |text we went with friends and the direction is rather fresh and the photography is simply superb and the pacing is moving
-1 |text i saw it last night and the cast is not memorable and the ending is really boring and the direction is not gripping and the photography is simply lifeless
1 |text it runs two hours and the direction is rather gripping and the dialogue is simply clever and the acting is funny and the plot is not lifeless
1 |text it is a sequel and the script is convincing and the pacing is not lifeless and the ending is not awful and the dialogue is clever
-1 |text i saw it last night and the acting is awful and the cast is not memorable
1 |text i saw it last night and the direction is not clumsy and the soundtrack is rather forgettable
1 |text i saw it last night and the acting is charming and the dialogue is really memorable and the ending is rather charming
-1 |text it is a sequel and the direction is flat and the acting is simply flat and the cast is forgettable and the dialogue is not superb
1 |text it runs two hours and the cast is not lifeless and the plot is great
1 |text it is a sequel and the dialogue is not awful and the direction is clever and the ending is not lifeless
-1 |text it is a sequel and the direction is not charming and the ending is flat and the cast is rather flat
-1 |text it runs two hours and the ending is lifeless and the soundtrack is great and the plot is simply awful and the photography is predictable
-1 |text it is a sequel and the ending is simply dull and the plot is forgettable and the photography is lifeless and the pacing is really confusing
-1 |text it is a sequel and the plot is rather boring and the script is predictable and the ending is simply lifeless
-1 |text we went with friends and the cast is not convincing and the direction is simply clumsy and the plot is rather fresh
1 |text we went with friends and the dialogue is rather fresh and the ending is really gripping and the acting is not forgettable
1 |text we went with friends and the photography is really clever and the acting is really clever and the plot is not awful and the dialogue is not lifeless
-1 |text i saw it last night and the plot is dull and the ending is not great and the cast is dull and the photography is forgettable
1 |text i saw it last night and the dialogue is really charming and the ending is flat and the cast is really gripping
1 |text it is a sequel and the script is not awful and the dialogue is not charming
-1 |text we went with friends and the photography is simply dull and the acting is clever and the pacing is simply predictable
-1 |text i saw it last night and the dialogue is really lifeless and the pacing is simply clumsy
-1 |text it is a sequel and the dialogue is not great and the pacing is confusing and the photography is not gripping and the ending is not clever
1 |text i saw it last night and the script is superb and the ending is not confusing and the pacing is clever
-1 |text it runs two hours and the plot is rather tedious and the soundtrack is really confusing and the ending is dull and the photography is not gripping
1 |text it runs two hours and the ending is really convincing and the photography is convincing
-1 |text it is a sequel and the script is forgettable and the cast is really lifeless and the pacing is not funny
-1 |text i saw it last night and the plot is clumsy and the ending is rather confusing and the script is lifeless and the direction is rather confusing
-1 |text we went with friends and the direction is really tedious and the acting is not predictable and the pacing is confusing
1 |text i saw it last night and the soundtrack is funny and the acting is not lifeless and the ending is simply clever and the plot is simply confusing
1 |text we went with friends and the pacing is memorable and the ending is simply memorable
1 |text i saw it last night and the script is gripping and the pacing is really great
-1 |text i saw it last night and the pacing is rather forgettable and the photography is rather predictable and the soundtrack is not clever and the cast is rather lifeless
-1 |text it is a sequel and the cast is boring and the photography is rather clumsy
-1 |text i saw it last night and the acting is not gripping and the script is really boring and the plot is predictable and the photography is flat
-1 |text we went with friends and the plot is really forgettable and the soundtrack is clumsy and the photography is really confusing and the pacing is simply predictable
1 |text i saw it last night and the direction is not clumsy and the dialogue is great and the photography is simply charming
1 |text it is a sequel and the cast is superb and the acting is moving and the plot is convincing and the soundtrack is funny
-1 |text we went with friends and the acting is simply lifeless and the photography is simply dull
-1 |text it runs two hours and the direction is flat and the pacing is flat and the dialogue is tedious and the acting is not convincing
-1 |text it is a sequel and the soundtrack is not moving and the ending is simply lifeless
-1 |text we went with friends and the acting is lifeless and the dialogue is really lifeless and the photography is not gripping
1 |text it runs two hours and the ending is simply memorable and the photography is fresh and the script is simply fresh
-1 |text we went with friends and the photography is dull and the script is simply tedious and the soundtrack is tedious and the pacing is rather forgettable
-1 |text it is a sequel and the plot is not fresh and the script is not memorable and the dialogue is simply moving
-1 |text i saw it last night and the cast is awful and the ending is not charming and the pacing is rather memorable
1 |text it is a sequel and the dialogue is simply great and the direction is rather convincing and the pacing is fresh and the script is rather convincing
-1 |text it is a sequel and the plot is forgettable and the ending is forgettable and the soundtrack is rather lifeless
1 |text we went with friends and the pacing is funny and the photography is gripping and the acting is simply gripping and the soundtrack is simply charming
-1 |text i saw it last night and the ending is dull and the cast is not tedious and the photography is not memorable
1 |text it is a sequel and the dialogue is not flat and the photography is superb and the soundtrack is rather moving and the ending is rather memorable
1 |text it is a sequel and the soundtrack is really convincing and the plot is not confusing and the cast is really fresh and the photography is fresh
1 |text i saw it last night and the pacing is rather charming and the ending is not confusing and the acting is fresh and the soundtrack is not clumsy
-1 |text it is a sequel and the pacing is boring and the dialogue is awful
1 |text it is a sequel and the acting is not dull and the photography is charming and the direction is simply funny and the pacing is not awful
1 |text it is a sequel and the photography is simply convincing and the pacing is not tedious
-1 |text it is a sequel and the photography is not convincing and the acting is rather lifeless and the dialogue is rather confusing and the pacing is simply lifeless
-1 |text it is a sequel and the acting is not moving and the soundtrack is not funny
1 |text i saw it last night and the acting is superb and the script is really superb
-1 |text i saw it last night and the ending is really confusing and the pacing is tedious
-1 |text it runs two hours and the direction is forgettable and the soundtrack is simply dull
-1 |text i saw it last night and the cast is really forgettable and the dialogue is rather tedious and the plot is not great and the ending is not convincing
-1 |text it runs two hours and the acting is really tedious and the script is lifeless and the direction is really awful
-1 |text we went with friends and the script is awful and the pacing is flat
1 |text it runs two hours and the photography is really gripping and the direction is simply fresh and the soundtrack is not confusing
1 |text we went with friends and the dialogue is really convincing and the plot is simply fresh and the script is great
-1 |text i saw it last night and the photography is rather flat and the script is rather funny
-1 |text we went with friends and the acting is predictable and the direction is not awful and the plot is simply awful
-1 |text it is a sequel and the cast is simply flat and the script is simply flat and the direction is fresh and the soundtrack is rather clumsy
-1 |text we went with friends and the photography is rather clumsy and the direction is forgettable
1 |text we went with friends and the ending is really fresh and the photography is charming
-1 |text i saw it last night and the script is really awful and the direction is simply clumsy and the cast is not fresh
1 |text i saw it last night and the ending is memorable and the cast is fresh and the dialogue is rather gripping and the pacing is rather clever
1 |text it is a sequel and the direction is rather clever and the acting is simply gripping and the script is rather moving and the photography is convincing
-1 |text it is a sequel and the script is really predictable and the dialogue is simply clumsy and the photography is not clever
-1 |text it runs two hours and the ending is simply tedious and the soundtrack is really clumsy and the direction is not clever and the plot is really predictable
-1 |text it runs two hours and the acting is not memorable and the photography is lifeless
-1 |text i saw it last night and the pacing is boring and the ending is rather lifeless and the script is rather confusing
-1 |text it is a sequel and the ending is really boring and the pacing is dull and the cast is not moving and the script is rather clever
1 |text it is a sequel and the pacing is simply memorable and the plot is not tedious and the photography is simply forgettable
-1 |text it is a sequel and the script is rather awful and the cast is rather flat and the direction is really confusing and the photography is lifeless
1 |text it is a sequel and the direction is rather superb and the photography is really great
1 |text it is a sequel and the pacing is not flat and the plot is really convincing and the direction is moving and the cast is not flat
1 |text it is a sequel and the dialogue is convincing and the acting is rather fresh and the plot is rather predictable and the ending is not gripping
1 |text we went with friends and the script is simply gripping and the ending is moving and the plot is simply convincing
-1 |text i saw it last night and the acting is really forgettable and the soundtrack is awful
-1 |text it runs two hours and the acting is flat and the direction is confusing and the dialogue is really clumsy and the soundtrack is not funny
-1 |text it is a sequel and the direction is lifeless and the acting is not superb and the plot is dull
1 |text it runs two hours and the direction is not predictable and the soundtrack is simply gripping and the acting is not dull
-1 |text we went with friends and the script is really flat and the ending is rather flat
-1 |text we went with friends and the acting is predictable and the soundtrack is confusing and the photography is rather forgettable
-1 |text we went with friends and the dialogue is not fresh and the plot is superb
1 |text it is a sequel and the plot is funny and the photography is really gripping and the cast is rather funny and the acting is not confusing
-1 |text we went with friends and the acting is superb and the dialogue is awful and the script is rather lifeless
1 |text it runs two hours and the ending is simply superb and the direction is not clumsy
1 |text we went with friends and the photography is really memorable and the acting is gripping and the soundtrack is simply dull
-1 |text we went with friends and the soundtrack is not fresh and the script is rather charming
-1 |text it runs two hours and the cast is really lifeless and the photography is really flat and the dialogue is simply forgettable
-1 |text it is a sequel and the direction is awful and the acting is not superb
1 |text i saw it last night and the soundtrack is really convincing and the photography is dull and the dialogue is not tedious
1 |text we went with friends and the plot is rather memorable and the soundtrack is clever and the direction is not boring and the photography is funny
-1 |text it runs two hours and the soundtrack is not superb and the dialogue is simply boring and the cast is dull
1 |text we went with friends and the ending is fresh and the dialogue is not forgettable
1 |text i saw it last night and the ending is memorable and the script is great and the direction is not forgettable and the soundtrack is not clumsy
-1 |text it is a sequel and the cast is lifeless and the soundtrack is rather clumsy and the plot is really confusing and the direction is lifeless
1 |text it runs two hours and the photography is rather moving and the pacing is gripping and the acting is really memorable and the ending is memorable
1 |text it runs two hours and the acting is really gripping and the dialogue is rather great
1 |text we went with friends and the plot is really superb and the pacing is not predictable and the direction is not dull
-1 |text i saw it last night and the plot is flat and the acting is not convincing and the direction is not fresh
1 |text we went with friends and the cast is really memorable and the plot is not confusing and the acting is simply moving
1 |text it is a sequel and the plot is clever and the script is funny and the photography is clever
1 |text we went with friends and the photography is convincing and the ending is really convincing and the script is not predictable and the cast is rather fresh
-1 |text we went with friends and the soundtrack is lifeless and the dialogue is not clever and the acting is not convincing and the cast is really tedious
1 |text it runs two hours and the cast is not awful and the ending is not confusing and the photography is really moving
1 |text it is a sequel and the cast is simply fresh and the dialogue is gripping
1 |text it is a sequel and the dialogue is really memorable and the cast is moving and the acting is convincing
-1 |text it is a sequel and the pacing is rather tedious and the soundtrack is boring
-1 |text i saw it last night and the cast is rather boring and the pacing is not convincing
-1 |text i saw it last night and the soundtrack is superb and the ending is not superb and the direction is rather lifeless and the script is really awful
-1 |text i saw it last night and the plot is really boring and the cast is fresh
1 |text we went with friends and the photography is funny and the direction is charming
1 |text i saw it last night and the ending is not fresh and the plot is not convincing and the cast is superb and the dialogue is great
-1 |text we went with friends and the pacing is confusing and the plot is not moving and the script is not predictable and the dialogue is not clever
1 |text it runs two hours and the photography is rather convincing and the dialogue is really funny and the pacing is simply moving
-1 |text we went with friends and the cast is not great and the script is really lifeless and the plot is simply forgettable
1 |text i saw it last night and the pacing is not confusing and the direction is fresh
-1 |text i saw it last night and the direction is simply flat and the acting is simply clumsy
-1 |text we went with friends and the ending is dull and the soundtrack is really boring and the dialogue is simply boring
1 |text we went with friends and the acting is rather moving and the plot is really superb and the script is rather charming
1 |text i saw it last night and the pacing is simply clever and the soundtrack is really moving and the direction is great and the dialogue is simply fresh
1 |text i saw it last night and the cast is simply superb and the ending is simply great and the plot is simply funny
1 |text it is a sequel and the soundtrack is fresh and the photography is really gripping
-1 |text it runs two hours and the script is really awful and the plot is not fresh and the pacing is simply clever
1 |text we went with friends and the dialogue is really gripping and the photography is memorable and the ending is not tedious
1 |text i saw it last night and the cast is convincing and the acting is really gripping
1 |text it runs two hours and the soundtrack is not awful and the acting is great
1 |text it runs two hours and the direction is really gripping and the plot is gripping
-1 |text it is a sequel and the photography is really lifeless and the pacing is flat and the acting is simply forgettable and the script is not gripping
-1 |text it is a sequel and the soundtrack is simply tedious and the direction is tedious
-1 |text i saw it last night and the photography is simply confusing and the acting is simply boring and the soundtrack is really dull and the pacing is not moving
-1 |text we went with friends and the acting is simply funny and the script is not superb
1 |text it runs two hours and the photography is clever and the plot is not boring
1 |text it is a sequel and the script is not forgettable and the dialogue is not lifeless and the acting is gripping and the pacing is not flat
-1 |text it is a sequel and the ending is simply awful and the acting is predictable
1 |text we went with friends and the script is great and the cast is rather great
1 |text i saw it last night and the plot is charming and the cast is fresh
1 |text i saw it last night and the cast is clever and the direction is rather charming and the ending is rather funny and the acting is really moving
1 |text we went with friends and the plot is simply gripping and the photography is not forgettable and the script is rather confusing and the acting is not awful
-1 |text it runs two hours and the direction is confusing and the soundtrack is not great and the dialogue is simply lifeless and the acting is simply flat
-1 |text we went with friends and the plot is predictable and the script is forgettable
-1 |text we went with friends and the direction is simply boring and the photography is rather dull
-1 |text it is a sequel and the ending is simply predictable and the acting is not moving and the pacing is not fresh
-1 |text it is a sequel and the dialogue is rather predictable and the plot is not gripping and the acting is really awful and the pacing is not great
-1 |text it runs two hours and the pacing is rather clumsy and the plot is simply forgettable
1 |text we went with friends and the cast is rather clever and the pacing is gripping and the ending is really clever and the dialogue is really clumsy
1 |text it runs two hours and the plot is not clumsy and the acting is simply clever and the cast is funny and the script is simply clever
